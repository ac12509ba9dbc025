# RV32IM with picolibc: no CLZ, no FPU.
set(DAUB_PORT rv32)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(daub_triplet riscv64-unknown-elf)
set(daub_cpu_flags "-march=rv32im -mabi=ilp32 --specs=picolibc.specs")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)

# Debian has no C++ library for this compiler. Daub needs only headers, and those for ARM serve.
file(GLOB daub_arm_headers /usr/include/newlib/c++/*)
list(POP_BACK daub_arm_headers daub_newest_headers)
set(DAUB_CXX_HEADERS "${daub_newest_headers}" CACHE PATH "C++ headers to borrow; empty if the compiler has its own")
if(DAUB_CXX_HEADERS)
    string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem ${DAUB_CXX_HEADERS} -isystem ${DAUB_CXX_HEADERS}/arm-none-eabi")
endif()
