# Key encapsulation. Lithe has no KEM of its own, so only folders are of this family.
family_folder := crypto_kem
family_heading := Key Encapsulation Schemes
family_operations := keypair encaps decaps
family_names := keygen encaps decaps
family_columns := Encapsulation Decapsulation
family_functions := crypto_kem_keypair crypto_kem_enc crypto_kem_dec
family_entries := entry_keypair entry_encaps entry_decaps
family_unused_buffers := ciphertext secret_key public_key
family_output_buffers := ciphertext secret_sent
family_result := ciphertext

# As much as ML-KEM draws. There is no message.
family_input_bytes := 64 0 32
