core_name := Cortex-M33
core_cpu := cortex-m
core_flags := -mcpu=cortex-m33 -mthumb -mfloat-abi=soft
core_hard_float := -mfloat-abi=hard -mfpu=fpv5-sp-d16
core_string := string_armv7m.S
core_keccak := armv7em
core_assembly := armv7em armv6m
core_implementations := m4-stack
core_model := cortex-m33
core_qemu := mps2-an505
core_qemu_code := 0x10000000
core_qemu_ram := 0x38000000 256
