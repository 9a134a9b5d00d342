core_name := Cortex-M7
core_cpu := cortex-m
core_flags := -mcpu=cortex-m7 -mthumb -mfloat-abi=soft
core_string := string_armv7m.S
core_keccak := armv7em
core_assembly := armv7em armv6m
core_implementations := m4-stack m4-boot
core_qemu := mps2-an500
core_qemu_ram := 0x20000000 256
