# Bare-metal ARM926EJ-S: ARMv5TE, no FPU.
set(CMAKE_SYSTEM_PROCESSOR arm926ej-s)
set(daub_cpu_flags "-mcpu=arm926ej-s -marm")
include(${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake)
