# Bare-metal ARM926EJ-S: ARMv5TE, no FPU.
set(DAUB_PORT arm926)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm926ej-s)
set(daub_triplet arm-none-eabi)
set(daub_cpu_flags "-mcpu=arm926ej-s -marm -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)
