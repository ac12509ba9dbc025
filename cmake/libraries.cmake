# libfixmath and Google Benchmark: the system's on the host, and for a device built from what scripts/fetch-sources
# unpacks. Each function adds its target on the first call.

set(DAUB_FETCHED_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH "Holds libfixmath/ and benchmark/")

# Sets `root`.
function(_daub_find_source package)
    if(NOT EXISTS ${DAUB_FETCHED_SOURCES}/${package})
        message(FATAL_ERROR "${DAUB_FETCHED_SOURCES}/${package} is missing: run scripts/fetch-sources")
    endif()
    set(root ${DAUB_FETCHED_SOURCES}/${package} PARENT_SCOPE)
endfunction()

function(daub_need_fixmath) # Adds daub_fixmath.
    if(TARGET daub_fixmath)
        return()
    elseif(NOT CMAKE_CROSSCOMPILING)
        find_library(DAUB_FIXMATH_LIBRARY NAMES libfixmath fixmath REQUIRED)
        add_library(daub_fixmath INTERFACE)
        target_link_libraries(daub_fixmath INTERFACE ${DAUB_FIXMATH_LIBRARY})
        return()
    endif()
    _daub_find_source(libfixmath)
    set(sources fix16.c fix16_sqrt.c fix16_trig.c fix16_exp.c)
    list(TRANSFORM sources PREPEND ${root}/libfixmath/)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX) # So that C need not be enabled.
    add_library(daub_fixmath STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(daub_fixmath SYSTEM PUBLIC ${root})
    target_compile_definitions(daub_fixmath PRIVATE FIXMATH_NO_CACHE) # The caches take 112 KiB of RAM.
    target_compile_options(daub_fixmath PRIVATE -w -fwrapv -fno-exceptions -ffunction-sections -fdata-sections)
endfunction()

function(daub_need_benchmark) # Adds benchmark::benchmark_main.
    if(NOT CMAKE_CROSSCOMPILING)
        find_package(benchmark REQUIRED)
    elseif(NOT TARGET daub_benchmark)
        _daub_find_source(benchmark)
        file(GLOB sources ${root}/src/*.cc)
        add_library(daub_benchmark STATIC EXCLUDE_FROM_ALL ${sources})
        add_library(benchmark::benchmark_main ALIAS daub_benchmark)
        target_include_directories(daub_benchmark SYSTEM PUBLIC ${root}/include)
        target_compile_definitions(daub_benchmark PUBLIC BENCHMARK_STATIC_DEFINE PRIVATE HAVE_POSIX_REGEX)
        # The timed loop is in the header, so the rest can be quick to compile.
        target_compile_options(daub_benchmark PRIVATE -w -O1)
        set_target_properties(daub_benchmark PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
endfunction()
