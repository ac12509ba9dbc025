// Every indexed8 pixel loop is in this one object file, which a port can place in fast RAM.
#include "raster/planners.hpp"

template struct daub::detail::Loops<daub::Encoding::indexed8>;
