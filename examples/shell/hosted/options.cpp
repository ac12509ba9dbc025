#include "shell/hosted/options.hpp"

#include "shell/game.hpp"
#include "shell/lines.hpp"

#include <getopt.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

namespace shell {
namespace {

constexpr const char* help = R"(
Keys: arrows or W A S D; Space or Z is A; Shift or X is B; Q and E are L and R;
Enter is Start; Tab is Select; F11 fills the screen; Escape quits.

  --demo          Let the game play itself
  --level FILE    Play this level, in a game that has levels
  --size WxH      From 128x128 to 1920x1080; 320x240 if not given
  --slow          Use the looks that are meant for slow devices
  --seed N        Start the random numbers from N
  --save PATH     Keep the save in PATH.0 and PATH.1
  --record FILE   Write down the input
  --trace         Print the game's status whenever it changes

Each of these runs the game with no display, unless --watch is given:
  --replay FILE   Play a recording, and check what it expects
  --frames N      Stop after N frames, of which 30 make a second
  --png FILE      Save the last frame
  --gif FILE      Save all that are drawn

  --from N        Draw nothing before frame N
  --every N       Draw every Nth frame
  --hashes        Print a hash of each frame
)";

constexpr std::array<option, 17> known{{{"demo", no_argument, nullptr, 'd'},
                                        {"slow", no_argument, nullptr, 'w'},
                                        {"hashes", no_argument, nullptr, 'H'},
                                        {"trace", no_argument, nullptr, 't'},
                                        {"watch", no_argument, nullptr, 'W'},
                                        {"help", no_argument, nullptr, 'h'},
                                        {"frames", required_argument, nullptr, 'n'},
                                        {"from", required_argument, nullptr, 'f'},
                                        {"every", required_argument, nullptr, 'e'},
                                        {"seed", required_argument, nullptr, 'S'},
                                        {"size", required_argument, nullptr, 'z'},
                                        {"png", required_argument, nullptr, 'p'},
                                        {"gif", required_argument, nullptr, 'g'},
                                        {"record", required_argument, nullptr, 'o'},
                                        {"replay", required_argument, nullptr, 'i'},
                                        {"level", required_argument, nullptr, 'l'},
                                        {"save", required_argument, nullptr, 's'}}};

int number(std::string_view name, int low) {
    const std::optional<int> value = to_integer(optarg, low, INT_MAX);
    if (!value) {
        quit(name, Text{} << '\'' << optarg << "' is not a whole number from " << low << " to " << INT_MAX);
    }
    return *value;
}

daub::Size size_of(std::string_view text) {
    const auto* const cross = std::find(text.begin(), text.end(), 'x');
    const std::optional<int> width = to_integer({text.begin(), cross}, 128, 1920);
    const std::optional<int> height =
        to_integer({cross == text.end() ? cross : cross + 1, text.end()}, 128, 1080);
    if (!width || !height) {
        quit("--size", Text{} << '\'' << text << "' is not a size from 128x128 to 1920x1080");
    }
    return {*width, *height};
}

void apply(int letter, const char* argument, Options& options) {
    switch (letter) {
    case 'd':
        options.demo = true;
        break;
    case 'w':
        options.slow = true;
        break;
    case 'H':
        options.hashes = true;
        break;
    case 't':
        options.trace = true;
        break;
    case 'W':
        options.watch = true;
        break;
    case 'n':
        options.frames = number("--frames", 1);
        break;
    case 'f':
        options.from = number("--from", 0);
        break;
    case 'e':
        options.every = number("--every", 1);
        break;
    case 'S':
        options.seed = number("--seed", 0);
        break;
    case 'z':
        options.size = size_of(optarg);
        break;
    case 'p':
        options.png = optarg;
        break;
    case 'g':
        options.gif = optarg;
        break;
    case 'o':
        options.record = optarg;
        break;
    case 'i':
        options.replay = optarg;
        break;
    case 'l':
        options.level = optarg;
        break;
    case 's':
        options.save = optarg;
        break;
    case 'h':
        std::printf("Usage: %s [OPTION]...\n%s", program.name, help);
        std::exit(EXIT_SUCCESS);
    case ':':
        quit(argument, "needs a value");
    default:
        quit(argument, "no such option; try --help");
    }
}

} // namespace

Options parse_options(int count, char** arguments) {
    std::array<option, known.size() + 1> table{}; // It ends with zeros.
    std::copy(known.begin(), known.end(), table.begin());
    Options options;
    opterr = 0;
    for (int at = 1, letter = 0; (letter = getopt_long(count, arguments, "+:h", table.data(), nullptr)) != -1;
         at = optind) {
        apply(letter, arguments[at], options);
    }
    if (optind < count) {
        quit(arguments[optind], "no such option; try --help");
    }
    if (options.replay != nullptr && (options.demo || options.seed)) {
        quit("--replay", "cannot go with --demo or --seed");
    }
    if (options.watch && (options.png != nullptr || options.gif != nullptr)) {
        quit("--watch", "cannot go with --png or --gif");
    }
    if (options.headless() && !options.frames && options.replay == nullptr) {
        quit("a picture needs --frames or --replay, to say when to stop");
    }
    return options;
}

void quit(std::string_view subject, std::string_view cause) {
    std::fprintf(stderr, "%s: %.*s%s%.*s\n", program.name, static_cast<int>(subject.size()), subject.data(),
                 cause.empty() ? "" : ": ", static_cast<int>(cause.size()),
                 cause.empty() ? "" : cause.data());
    std::exit(EXIT_FAILURE);
}

} // namespace shell
