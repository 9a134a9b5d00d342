"""Lays the toy out as a pqm4 checkout, with links, a config.mk and a PQClean folder."""

import re
import shutil
from pathlib import Path

TOY = Path(__file__).with_name("toy")
TOY_KEM = TOY.with_name("toy_kem")
CLEAN = "mupq/pqclean/crypto_sign/Toy-1/clean"
M4F = "crypto_sign/Toy-1/m4f"
LINKED = "crypto_sign/toy-2/m4f"
KEM = "crypto_kem/toy-kem/m4"
KEM_CLEAN = "mupq/pqclean/crypto_kem/toy-kem/clean"


def configure(tree, folder, flags=""):
    pattern = f"elf/{folder.replace('/', '_')}_%.elf"
    (tree / folder / "config.mk").write_text(f"{pattern}: CPPFLAGS += -DTOY_FACTOR=3 {flags}\n")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def hook(tree, folder, code):
    """Has signing run one more statement."""
    with (tree / folder / "config.h").open("a") as file:
        file.write(f"#undef TOY_HOOK\n#define TOY_HOOK {code}\n")


def lay_out(tree):
    shutil.copytree(TOY, tree / M4F)

    (tree / LINKED).mkdir(parents=True)
    (tree / LINKED / "config.h").write_text("#define TAG_BYTES 24\n")
    for name in ("api.h", "sign.c", "double.s", "macros.i"):
        (tree / LINKED / name).symlink_to(f"../../Toy-1/m4f/{name}")

    (tree / CLEAN).mkdir(parents=True)
    (tree / CLEAN / "double.c").write_text("float toy_double(float x) { return 2 * x; }\n")
    for name in ("api.h", "sign.c", "config.h"):
        text = (TOY / name).read_text()
        prefixed = re.sub(r"\b(?=CRYPTO_|crypto_sign)", "PQCLEAN_TOY1_CLEAN_", text)
        (tree / CLEAN / name).write_text(prefixed)

    other_machine = (tree / CLEAN).with_name("avx2")
    other_machine.mkdir()
    (other_machine / "api.h").write_text('#error "not for this machine"\n')

    for folder in (M4F, LINKED, CLEAN):
        configure(tree, folder)
    return tree


def add_kems(tree):
    shutil.copytree(TOY_KEM, tree / KEM)
    for path in shutil.copytree(TOY_KEM, tree / KEM_CLEAN).iterdir():
        text = re.sub(r"\b(?=CRYPTO_|crypto_kem)", "PQCLEAN_TOYKEM_CLEAN_", path.read_text())
        path.write_text(text)
