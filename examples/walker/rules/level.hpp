// A level as its text describes it. docs/examples.md has the format.
#pragma once

#include "shell/lines.hpp"
#include "walker/rules/plan.hpp"
#include "walker/rules/things.hpp"

#include <daub/colour.hpp>

namespace walker {

inline constexpr std::size_t max_doors = 16;

struct Level {
    struct Spawn {
        Kind kind;
        Cell cell;
    };

    /// The text must outlive the level, which after a fault is fit only to be read again.
    std::optional<shell::TextFault> read(std::string_view text);

    std::string_view name;
    daub::Colour fog;
    Cells cells;
    Plan plan;
    Cell start;
    Angle heading{};
    List<Spawn, 64> spawns;
    List<Cell, max_doors> doors;
};

} // namespace walker
