# Signatures. mupq/catalog/families.py says what each setting means.
family_folder := crypto_sign
family_heading := Signature Schemes
family_operations := keypair sign verify
family_names := keygen sign verify
family_columns := Sign Verify
family_functions := crypto_sign_keypair crypto_sign_signature_ctx crypto_sign_verify_ctx
family_entries := entry_keypair entry_sign entry_open
family_unused_buffers := signed_message public_key secret_key
family_output_buffers := signed_message
family_result := signature

# The bytes of one input: the seed of the key, the message, and the randomness for signing.
family_input_bytes := 32 59 32
