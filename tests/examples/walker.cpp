#include "catch.hpp"
#include "walker/control/autopilot.hpp"
#include "walker/texts/foundry.hpp"
#include "walker/texts/outpost.hpp"
#include "walker/texts/sump.hpp"
#include "walker/view/sight.hpp"

#include <cmath>
#include <memory>
#include <string>

namespace walker {
namespace {

constexpr std::array levels{texts::outpost, texts::sump, texts::foundry};

/// Seven lines, so that a map starts on the eighth.
const std::string legend = "wall # stone\nfloor . dirt sky 100\nfloor D grate plain 80 door\n"
                           "floor L grate plain 80 locked\nfloor X pad pad 100 exit\n"
                           "floor ~ slime plain 50 tall hurts\nmap\n";

/// A world in a hall that is one row long, or in a whole map.
struct Trial {
    explicit Trial(const std::string& map) : text{legend + (map[0] == '#' ? map : walled(map))} {
        const auto fault = level.read(text);
        REQUIRE((fault ? std::string{fault->message().view()} : "").empty());
        world.start(Skill::normal);
    }

    static std::string walled(const std::string& row) {
        const std::string wall(row.size() + 2, '#');
        return wall + "\n#" + row + "#\n" + wall;
    }

    void hold(const Intent& intent, int steps) {
        for (; steps > 0 && world.outcome == Outcome::undecided; --steps) {
            world.step(intent);
        }
    }

    [[nodiscard]] auto count(Kind kind) const { return std::ranges::count(world.things, kind, &Thing::kind); }

    std::string text;
    Level level;
    shell::Speaker speaker;
    World world{level, speaker, 1};
    Player& player = world.player;
};

std::string fault_in(const std::string& text) {
    const auto fault = std::make_unique<Level>()->read(text);
    return fault ? std::string{fault->message().view()} : "";
}

void play(Campaign& campaign, Phase until) {
    const auto pilot = std::make_unique<Autopilot>();
    shell::Input input;
    for (int step = 0; step < 9000 && campaign.phase != until; ++step) {
        input = {pilot->choose(campaign), input.now};
        campaign.step(input);
    }
}

double real(Fixed value) {
    return value.raw / 65536.0;
}

} // namespace

TEST_CASE("The walker stops at a wall and slides along it", "[walker]") {
    Trial trial{"########\n#......#\n#^....X#\n########"};
    trial.hold({.forwards = 1}, 40);
    CHECK(trial.player.place == Vec2{1.5, 1 + body_reach});
    trial.hold({.clockwise = 1}, 12);
    trial.hold({.forwards = 1}, 40);
    CHECK(trial.player.place.x > 3.5_fx);
    CHECK(trial.player.place.y == 1 + body_reach);
}

TEST_CASE("No walk takes the walker into a wall", "[walker]") {
    Trial trial{"#########\n#..#.o..#\n#^...#i.#\n#.#..D..#\n#...##*.#\n#########\n#X#######\n#########"};
    shell::Random random{5};
    int trespasses = 0;
    for (int leg = 0; leg < 2000; ++leg) {
        trial.hold({random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}, 7);
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
            trespasses += trial.world.maze.blocks(Cell::at(trial.player.place + corner * body_reach)) ? 1 : 0;
        }
    }
    CHECK(trespasses == 0);
}

TEST_CASE("A walker's door opens for the player and shuts behind", "[walker]") {
    Trial trial{">..D......X"};
    const Door& door = trial.world.maze.doors[0];
    trial.hold({}, 30);
    CHECK(door.opening == 0);
    trial.hold({.forwards = 1}, 32);
    CHECK(Cell::at(trial.player.place) == door.cell);
    trial.hold({}, 100);
    CHECK(door.opening == 1);
    trial.hold({.forwards = 1}, 30);
    trial.hold({}, 60);
    CHECK(door.opening == 0);
}

TEST_CASE("A walker's locked door needs the card", "[walker]") {
    Trial trial{"k..>.L.X"};
    trial.hold({.forwards = 1}, 90);
    CHECK(trial.player.place.x < 6);
    CHECK(trial.world.notice == "Find the key card");
    trial.hold({.forwards = -1}, 60);
    CHECK(trial.player.has_card);
    trial.hold({.forwards = 1}, 120);
    CHECK(trial.world.outcome == Outcome::escaped);
}

TEST_CASE("The walker picks up only what it can use", "[walker]") {
    Trial trial{">.=.+.~~~.X"};
    trial.hold({.forwards = 1}, 70);
    CHECK(trial.player.ammo == 45);
    CHECK(trial.count(Kind::cells) == 0);
    CHECK(trial.count(Kind::medkit) == 1);
    trial.hold({}, 36);
    CHECK(trial.player.health < full_health);
    trial.hold({.forwards = -1}, 40);
    CHECK(trial.player.health == full_health);
    CHECK(trial.count(Kind::medkit) == 0);
}

TEST_CASE("The walker's shot picks the nearest target in line", "[walker]") {
    Trial trial{"#############\n#.......s...#\n#s.>......ss#\n#X..........#\n#############"};
    trial.hold({.fires = true}, 1);
    const int full = breed_of(Kind::strider).health;
    const auto& things = trial.world.things;
    CHECK(things[0].health == full); // Off the line.
    CHECK(things[1].health == full); // Behind.
    CHECK(things[2].health == full - 1);
    CHECK(things[3].health == full); // Hidden by the one before.
    CHECK(trial.player.ammo == 29);
}

TEST_CASE("Walls and shut doors stop the walker's shots", "[walker]") {
    for (const char* hall : {">..#.o.X", ">..D.o.X"}) {
        Trial trial{hall};
        trial.hold({.fires = true}, 30);
        CHECK(trial.count(Kind::barrel) == 1);
    }
}

TEST_CASE("The walker's barrels set each other off", "[walker]") {
    Trial trial{">.......oos.X"};
    trial.hold({.fires = true}, 1);
    trial.hold({}, 20);
    CHECK(trial.count(Kind::barrel) == 0);
    CHECK(trial.world.kills == 1);
    CHECK(trial.player.health == full_health);
}

TEST_CASE("Each robot kills a walker who stands still, but only if it sees one", "[walker]") {
    for (const std::string robot : {"d", "s", "w"}) {
        Trial open{">...." + robot + "X"};
        open.hold({}, 900);
        CHECK(open.world.outcome == Outcome::dead);
        Trial hidden{">..#." + robot + "X"};
        hidden.hold({}, 900);
        CHECK(hidden.player.health == full_health);
    }
}

TEST_CASE("The walker's autopilot wins, and levels that it reached are saved", "[walker]") {
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        shell::MemoryStorage storage;
        shell::Device device{.storage = storage, .seed = seed};
        const auto campaign = std::make_unique<Campaign>(device, levels);
        play(*campaign, Phase::won);
        CHECK(campaign->phase == Phase::won);

        const auto later = std::make_unique<Campaign>(device, levels);
        for (const auto button : {shell::Button::down, shell::Button::a, shell::Button::a}) {
            later->step({.now = shell::Controls{}.hold(button)});
        }
        CHECK(later->level_index == 2);
    }
}

TEST_CASE("A walker's level reads the same with CRLF, a BOM and trailing blanks", "[walker]") {
    std::string saved = "\xEF\xBB\xBF";
    for (const char character : texts::outpost) {
        saved += character == '\n' ? std::string{" \t\r\n"} : std::string{character};
    }
    const auto clean = std::make_unique<Level>();
    const auto other = std::make_unique<Level>();
    REQUIRE(!clean->read(texts::outpost));
    REQUIRE(!other->read(saved));
    CHECK(other->name == "The outpost");
    CHECK(other->fog == clean->fog);
    CHECK(other->cells.type_indices.values == clean->cells.type_indices.values);
    CHECK(other->spawns.size() == clean->spawns.size());
}

TEST_CASE("A walker's bad level names its line and column", "[walker]") {
    const auto hall = [](const std::string& row) { return legend + Trial::walled(row); };
    std::string chequers = legend + std::string(32, '#') + "\n#>.X" + std::string(28, '#');
    for (int row = 0; row < 6; ++row) {
        chequers += "\n#";
        for (int x = 0; x < 30; ++x) {
            chequers += (x + row) % 2 == 0 ? '.' : '~';
        }
        chequers += '#';
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "line 1, column 1: there is no line that says map"},
        {"\nwal # stone", "line 2, column 1: expected name"},
        {"fog 12345g", "line 1, column 5: expected a colour"},
        {"wall s stone", "line 1, column 6: this character already"},
        {"wall # dirt", "line 1, column 8: no wall"},
        {"wall # stone tall", "line 1, column 14: expected the end"},
        {"floor . dirt cloud 5", "line 1, column 14: no ceiling"},
        {"floor . dirt sky 101", "line 1, column 18: expected the light"},
        {"floor . dirt sky 10 wet", "line 1, column 21: expected tall"},
        {"floor . dirt sky 10 door", "line 1, column 21: a door needs a low"},
        {hall(">.?X"), "line 9, column 4: this character is not"},
        {hall(">..."), "line 8, column 1: the map has no exit"},
        {hall("...X"), "line 8, column 1: the map has no start"},
        {hall(">.<X"), "line 9, column 4: there is already a start"},
        {hall(">.XD"), "line 9, column 5: a door needs walls"},
        {hall(">X"), "line 9, column 2: a thing needs plain floor"},
        {hall(">X" + std::string(29, '.')), "line 8, column 33: a side of the map"},
        {legend + "####\n#>.X\n####", "line 9, column 4: the rim"},
        {chequers + '\n' + std::string(32, '#'), "line 14, column 8: the map has over 128"}};
    for (const auto& [text, start] : cases) {
        CHECK(fault_in(text).substr(0, start.size()) == start);
    }
}

TEST_CASE("The walker sees the rooms that rays reach, in their order, and few others", "[walker]") {
    const auto level = std::make_unique<Level>();
    const auto sight = std::make_unique<Sight>();
    shell::Random random{9};
    int faults = 0;
    std::size_t reached = 0;
    std::size_t listed = 0;
    for (std::size_t trial = 0; trial < 300; ++trial) {
        REQUIRE(!level->read(levels[trial % levels.size()]));
        Maze maze{*level};
        maze.reset();
        for (Door& door : maze.doors) {
            door.opening = 1;
        }
        const Room& room = level->plan.rooms[random.bits() % level->plan.rooms.size()];
        const Vec2 place{random.fixed(room.low.x, room.high.x), random.fixed(room.low.y, room.high.y)};
        const Eye eye{place, Angle::from_raw(random.bits()), 0.5, 13, {320, 240}};
        sight->look(eye, *level, maze);

        const auto rooms = sight->rooms();
        std::bitset<no_room + 1> met;
        for (int column = -160; column <= 160; column += 2) {
            const double slope = static_cast<double>(column) / eye.focal_length;
            const double x_rate = real(eye.facing.x) - slope * real(eye.facing.y);
            const double y_rate = real(eye.facing.y) + slope * real(eye.facing.x);
            const auto* last = rooms.data();
            // From line to line of the grid, in doubles.
            double x = real(in_cells(eye.origin.x));
            double y = real(in_cells(eye.origin.y));
            for (double depth = 0;
                 depth < 12.9 && !maze.blocks({static_cast<int>(x), static_cast<int>(y)});) {
                const std::uint8_t index = level->plan.room_at[{static_cast<int>(x), static_cast<int>(y)}];
                met[index] = true;
                last = std::find(last, rooms.data() + rooms.size(), index);
                faults += last == rooms.data() + rooms.size() ? 1 : 0;
                const auto to_line = [](double at, double rate) {
                    return (rate < 0 ? at - std::floor(at) : std::floor(at) + 1 - at) / std::abs(rate);
                };
                const double step = std::min(to_line(x, x_rate), to_line(y, y_rate)) + 1e-9;
                x += step * x_rate;
                y += step * y_rate;
                depth += step;
            }
        }
        reached += met.count();
        listed += rooms.size();
    }
    CHECK(faults == 0);
    CHECK(listed < reached + reached / 10);
}

TEST_CASE("A corner hides the part of a walker's figure that is behind it", "[walker]") {
    Trial trial{"########\n#X.....#\n#......#\n#...####\n#..^####\n########"};
    const Eye eye{{3.5, 4.5}, {}, 0.5, 13, {320, 240}};
    const auto sight = std::make_unique<Sight>();
    sight->look(eye, trial.level, trial.world.maze);
    // The line of sight past the corner at (4, 3) crosses y = 1.5 at x = 4.5.
    const auto shown = [&](Fixed x) {
        const Spot middle = eye.spot(Vec2{x, 1.5});
        Wedge figure{middle - Spot{128, 0}, middle + Spot{128, 0}};
        const auto slope = [](Spot at) { return static_cast<double>(at.x) / -at.y; };
        return sight->trim(eye, middle, figure) ? 3 * (slope(figure.right) - slope(figure.left)) : 0;
    };
    CHECK(shown(4) == Approx(0.5).margin(0.01));
    CHECK(shown(4.6) == Approx(0.15).margin(0.01));
    CHECK(shown(5) == 0);
}

} // namespace walker
