/* The names of the public symbols. To link two implementations into one program, compile each,
 * and the code that calls it, with its own -DLITHE_PREFIX=name_. */
#ifndef LITHE_NAMES_H
#define LITHE_NAMES_H

#ifndef LITHE_PREFIX
#define LITHE_PREFIX lithe_
#endif

#define LITHE_PASTE_(a, b) a##b
#define LITHE_JOIN_(a, b) LITHE_PASTE_(a, b)
#define LITHE_NAME_(name) LITHE_JOIN_(LITHE_PREFIX, name)

#define lithe_error_text LITHE_NAME_(error_text)
#define lithe_wipe LITHE_NAME_(wipe)
#define lithe_ml_dsa_44 LITHE_NAME_(ml_dsa_44)
#define lithe_ml_dsa_65 LITHE_NAME_(ml_dsa_65)
#define lithe_ml_dsa_87 LITHE_NAME_(ml_dsa_87)
#define lithe_dilithium2 LITHE_NAME_(dilithium2)
#define lithe_dilithium3 LITHE_NAME_(dilithium3)
#define lithe_dilithium5 LITHE_NAME_(dilithium5)
#define lithe_dilithium2_aes LITHE_NAME_(dilithium2_aes)
#define lithe_dilithium3_aes LITHE_NAME_(dilithium3_aes)
#define lithe_dilithium5_aes LITHE_NAME_(dilithium5_aes)
#define lithe_size LITHE_NAME_(size)
#define lithe_keygen LITHE_NAME_(keygen)
#define lithe_sign LITHE_NAME_(sign)
#define lithe_verify LITHE_NAME_(verify)
#define lithe_sign_mu LITHE_NAME_(sign_mu)
#define lithe_verify_mu LITHE_NAME_(verify_mu)
#define lithe_prepare_public_key LITHE_NAME_(prepare_public_key)
#define lithe_prepare_secret_key LITHE_NAME_(prepare_secret_key)
#define lithe_check_prepared_key LITHE_NAME_(check_prepared_key)
#define lithe_sign_prepared LITHE_NAME_(sign_prepared)
#define lithe_verify_prepared LITHE_NAME_(verify_prepared)
#define lithe_sign_prepared_mu LITHE_NAME_(sign_prepared_mu)
#define lithe_verify_prepared_mu LITHE_NAME_(verify_prepared_mu)
#define lithe_mu_init LITHE_NAME_(mu_init)
#define lithe_mu_update LITHE_NAME_(mu_update)
#define lithe_mu_finish LITHE_NAME_(mu_finish)
#define lithe_mu_of_digest LITHE_NAME_(mu_of_digest)
#define lithe_sign_seed LITHE_NAME_(sign_seed)
#define lithe_sign_seed_mu LITHE_NAME_(sign_seed_mu)
#define lithe_sign_start LITHE_NAME_(sign_start)
#define lithe_sign_step LITHE_NAME_(sign_step)
#define lithe_sign_abort LITHE_NAME_(sign_abort)
#define lithe_tr_of_key LITHE_NAME_(tr_of_key)
#define lithe_sign_to LITHE_NAME_(sign_to)
#define lithe_sign_in_place LITHE_NAME_(sign_in_place)
#define lithe_keygen_to LITHE_NAME_(keygen_to)
#define lithe_verify_from LITHE_NAME_(verify_from)
#define lithe_check_secret_key LITHE_NAME_(check_secret_key)
#define lithe_public_from_secret LITHE_NAME_(public_from_secret)
#define lithe_public_from_seed LITHE_NAME_(public_from_seed)
#define lithe_check_public_key LITHE_NAME_(check_public_key)
#define lithe_sign_hardened LITHE_NAME_(sign_hardened)
#define lithe_verify_hardened LITHE_NAME_(verify_hardened)
#define lithe_verify_from_hardened LITHE_NAME_(verify_from_hardened)
#define lithe_sign_checked LITHE_NAME_(sign_checked)
#define lithe_test_key_pair LITHE_NAME_(test_key_pair)
#define lithe_self_test LITHE_NAME_(self_test)
#define lithe_sign_unhashed_for_test_vectors LITHE_NAME_(sign_unhashed_for_test_vectors)

#endif
