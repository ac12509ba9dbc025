# Cortex-M0 and M0+: ARMv6-M, Thumb alone, no CLZ, no long multiply.
set(CMAKE_SYSTEM_PROCESSOR cortex-m0)
set(daub_cpu_flags "-mcpu=cortex-m0 -mthumb")
include(${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake)
