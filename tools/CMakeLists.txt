# Each directory is one library or program. Headers are named from here: "source/scene.hpp".
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()
