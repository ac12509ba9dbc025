# cmake -DINPUT=FILE -DOUTPUT=HEADER -DSPACE=NAMESPACE -DNAME=IDENTIFIER -P embed.cmake
# Writes a file's bytes, exactly, as a std::string_view.
file(READ ${INPUT} digits HEX)
string(LENGTH "${digits}" count)
math(EXPR count "${count} / 2")
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
file(WRITE ${OUTPUT} "#pragma once\n#include <string_view>\nnamespace ${SPACE}::texts {\n"
    "inline constexpr std::string_view ${NAME}{\"${escaped}\", ${count}};\n}\n")
