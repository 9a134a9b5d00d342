/* Two addresses for a signer's hooks. The simulator puts its own functions there. */
int draw(void) {
    return 1;
}

int store_save(void) {
    return 2;
}
