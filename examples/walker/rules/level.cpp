#include "walker/rules/level.hpp"

#include "shell/grid.hpp"

#include <charconv>
#include <utility>

namespace walker {
namespace {

using Fault = std::optional<shell::TextFault>;

/// In the order of compass.
constexpr std::string_view start_signs = "^>v<";
constexpr std::uint8_t no_type = 255;
constexpr auto nowhere = std::string_view::npos;

class Reader {
public:
    Reader(std::string_view text, Level& level) : lines_{text}, level_{level}, cells_{level.cells} {
        legend_ << thing_signs << start_signs;
        type_of_sign_.fill(no_type);
    }

    Fault read() {
        for (const auto stage : {&Reader::read_settings, &Reader::read_map, &Reader::read_cells}) {
            if (const Fault fault = (this->*stage)()) {
                return fault;
            }
        }
        if (!has_start_ || !has_exit_) {
            return grid_.fault_at(0, 0,
                                  has_start_ ? "the map has no exit" : "the map has no start: ^ > v or <");
        }
        const std::optional<Cell> excess = level_.plan.make(cells_);
        return excess ? fault_at(*excess, "the map has over 128 rectangles or 1024 stretches of wall")
                      : Fault{};
    }

private:
    Fault read_settings() {
        while (lines_.next_filled()) {
            const std::string_view word = lines_.word();
            if (word == "map") {
                return lines_.word().empty() ? Fault{} : lines_.fault("the map starts on the next line");
            }
            if (const Fault fault = read_setting(word)) {
                return fault;
            }
        }
        return lines_.refusal().value_or(lines_.fault("there is no line that says map"));
    }

    Fault read_setting(std::string_view word) {
        if (word == "name") {
            level_.name = lines_.line();
            level_.name.remove_prefix(std::min(level_.name.find_first_not_of(" \t"), level_.name.size()));
            return std::nullopt;
        }
        if (word != "fog" && word != "wall" && word != "floor") {
            return lines_.fault("expected name, fog, wall, floor or map");
        }
        const Fault fault = word == "fog" ? read_fog() : read_type(word == "wall");
        return fault || lines_.word().empty() ? fault : lines_.fault("expected the end of the line");
    }

    Fault read_fog() {
        const std::string_view word = lines_.word();
        const char* const end = word.data() + word.size();
        std::uint32_t rgb = 0;
        if (word.size() != 6 || std::from_chars(word.data(), end, rgb, 16).ptr != end) {
            return lines_.fault("expected a colour, as RRGGBB");
        }
        level_.fog = daub::Colour::hex(rgb);
        return std::nullopt;
    }

    Fault read_type(bool is_wall) {
        const std::string_view sign = lines_.word();
        if (sign.size() != 1 || sign == ";") {
            return lines_.fault("expected one ASCII character, other than ;");
        }
        if (legend_.view().find(sign) != nowhere) {
            return lines_.fault("this character already has a meaning");
        }
        if (!cells_.types.add({.is_wall = is_wall})) {
            return lines_.fault("there are more than 32 kinds of cell");
        }
        legend_ << sign;
        type_of_sign_[static_cast<std::uint8_t>(sign[0])] =
            static_cast<std::uint8_t>(cells_.types.size() - 1);

        CellType& type = cells_.types.back();
        if (!find_tile(lines_.word(), is_wall, type.tile)) {
            return lines_.fault(is_wall ? "no wall has this name" : "no floor has this name");
        }
        return is_wall ? Fault{} : read_attributes(type);
    }

    Fault read_attributes(CellType& type) {
        const std::string_view ceiling = lines_.word();
        type.is_tall = type.is_outdoors = ceiling == "sky";
        if (!type.is_outdoors && !find_tile(ceiling, false, type.ceiling)) {
            return lines_.fault("no ceiling has this name");
        }
        const std::optional<int> light = lines_.integer(0, 100);
        if (!light) {
            return lines_.fault("expected the light, from 0 to 100");
        }
        type.light = static_cast<std::uint8_t>(*light * 255 / 100);
        for (std::string_view word = lines_.word(); !word.empty(); word = lines_.word()) {
            if (!set_attribute(word, type)) {
                return lines_.fault("expected tall, door, locked, exit or hurts");
            }
            if (type.is_door && type.is_tall) {
                return lines_.fault("a door needs a low ceiling");
            }
        }
        return std::nullopt;
    }

    static bool set_attribute(std::string_view word, CellType& type) {
        constexpr std::array<std::pair<std::string_view, bool CellType::*>, 5> attributes{
            {{"tall", &CellType::is_tall},
             {"door", &CellType::is_door},
             {"locked", &CellType::is_locked},
             {"exit", &CellType::is_exit},
             {"hurts", &CellType::hurts}}};
        for (const auto& [name, flag] : attributes) {
            if (word == name) {
                type.*flag = true;
                type.is_door = type.is_door || type.is_locked;
                return true;
            }
        }
        return false;
    }

    static bool find_tile(std::string_view name, bool for_wall, Tile& tile) {
        tile = static_cast<Tile>(std::find(tile_names.begin(), tile_names.end(), name) - tile_names.begin());
        return tile < tile_names.size() && (tile < first_flat_tile) == for_wall;
    }

    Fault read_map() {
        // The plan is made last, so until then its map of rooms can hold the characters.
        auto& room = level_.plan.room_at.values;
        if (const Fault fault =
                grid_.read(lines_, legend_, {reinterpret_cast<char*>(room.data()), room.size()})) {
            return fault;
        }
        if (grid_.width() > max_side || grid_.height() > max_side) {
            return fault_at(grid_.width() > max_side ? Cell{max_side, 0} : Cell{0, max_side},
                            "a side of the map is over 32 cells long");
        }
        cells_.width = grid_.width();
        cells_.height = grid_.height();
        return lines_.next_filled() ? lines_.fault("the map goes on after an empty line") : Fault{};
    }

    Fault read_cells() {
        for (int y = 0; y < cells_.height; ++y) {
            for (int x = 0; x < cells_.width; ++x) {
                if (const char* const cause = read_cell({x, y})) {
                    return fault_at({x, y}, cause);
                }
            }
        }
        return std::nullopt;
    }

    /// This and the next two give the cause of a fault, or null.
    const char* read_cell(Cell cell) {
        cells_.type_indices[cell] = type_at(cell);
        if (is_wall(cell)) {
            return nullptr;
        }
        if (!cells_.contains(cell - Cell{1, 1}) || !cells_.contains(cell + Cell{1, 1})) {
            return "the rim of the map must be walls";
        }
        if (type_at(cell) == no_type) {
            return add_thing(cell);
        }
        has_exit_ = has_exit_ || cells_[cell].is_exit;
        return cells_[cell].is_door ? add_door(cell) : nullptr;
    }

    const char* add_door(Cell cell) {
        const auto wall = [&](std::size_t side) { return is_wall(cell + compass[side]); };
        if (wall(0) != wall(2) || wall(1) != wall(3) || wall(0) == wall(1)) {
            return "a door needs walls on two opposite sides, and on no other";
        }
        return level_.doors.add(cell) ? nullptr : "there are more than 16 doors";
    }

    const char* add_thing(Cell cell) {
        const std::uint8_t floor = floor_beside(cell);
        if (floor == no_type) {
            return "a thing needs plain floor beside it, to tell what it stands on";
        }
        cells_.type_indices[cell] = floor;
        const char sign = grid_.at(cell.x, cell.y);
        if (const std::size_t kind = thing_signs.find(sign); kind != nowhere) {
            return level_.spawns.add({static_cast<Kind>(kind), cell}) ? nullptr
                                                                      : "there are more than 64 things";
        }
        level_.start = cell;
        level_.heading = Angle::turns(0.25_fx * start_signs.find(sign));
        return std::exchange(has_start_, true) ? "there is already a start" : nullptr;
    }

    /// Looks west, north, east and south, in that order. Cells that have been read include those under
    /// things.
    [[nodiscard]] std::uint8_t floor_beside(Cell cell) const {
        for (const std::uint8_t index :
             {cells_.type_indices[cell + compass[3]], cells_.type_indices[cell + compass[0]],
              type_at(cell + compass[1]), type_at(cell + compass[2])}) {
            if (index == no_type) {
                continue;
            }
            if (const CellType& type = cells_.types[index];
                !type.is_wall && !type.is_door && !type.is_exit && !type.hurts) {
                return index;
            }
        }
        return no_type;
    }

    [[nodiscard]] std::uint8_t type_at(Cell cell) const {
        return type_of_sign_[static_cast<std::uint8_t>(grid_.at(cell.x, cell.y))];
    }

    [[nodiscard]] bool is_wall(Cell cell) const {
        return type_at(cell) != no_type && cells_.types[type_at(cell)].is_wall;
    }

    [[nodiscard]] Fault fault_at(Cell cell, const char* cause) const {
        return grid_.fault_at(cell.x, cell.y, cause);
    }

    shell::Lines lines_;
    Level& level_;
    Cells& cells_;
    shell::Grid grid_;
    shell::Text legend_;
    std::array<std::uint8_t, 256> type_of_sign_{};
    bool has_start_ = false;
    bool has_exit_ = false;
};

} // namespace

std::optional<shell::TextFault> Level::read(std::string_view text) {
    name = "Untitled";
    fog = daub::black;
    cells.types.clear();
    spawns.clear();
    doors.clear();
    return Reader{text, *this}.read();
}

} // namespace walker
