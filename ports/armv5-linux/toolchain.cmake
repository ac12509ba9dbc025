# Linux on an ARM926EJ-S: ARMv5TE, no FPU.
set(DAUB_PORT armv5-linux)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR armv5tel)
set(daub_triplet arm-linux-gnueabi)
set(daub_cpu_flags "-mcpu=arm926ej-s -marm -mfloat-abi=soft -fno-pie")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)
set(CMAKE_EXE_LINKER_FLAGS_INIT -no-pie)
set(CMAKE_FIND_ROOT_PATH /usr/${daub_triplet} ${CMAKE_FIND_ROOT_PATH})
# QEMU's ARM926 has an FPU unless told otherwise.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -cpu arm926,vfp=off -L /usr/${daub_triplet})
