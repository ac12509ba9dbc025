// daub-score: compares a renderer's frames of a scene with Mesa's.
#include "import/load.hpp"
#include "oracle/frames.hpp"
#include "oracle/measure.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

namespace {

using namespace daub;

struct Options {
    std::string scene;
    std::string frames;
    std::string marked;
    std::string background = "6090d0";
    double ambient = oracle::View{}.ambient;
};

std::array<std::uint8_t, 3> to_colour(const std::string& text) {
    if (text.size() != 6 || text.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        throw std::runtime_error{"--background takes six hexadecimal digits, not " + text};
    }
    const auto channel = [&](std::size_t at) {
        return static_cast<std::uint8_t>(std::stoi(text.substr(at, 2), nullptr, 16));
    };
    return {channel(0), channel(2), channel(4)};
}

void score_frames(const Options& options) {
    const std::array<std::uint8_t, 3> background = to_colour(options.background);
    const source::Scene scene = import::load(options.scene);
    const oracle::View defaults;
    const std::vector<source::Image> frames =
        oracle::read_frames(options.frames, defaults.width, defaults.height);

    std::vector<source::Image> marked;
    double sum = 0;
    double worst = 0;
    for (std::size_t second = 0; second < frames.size(); ++second) {
        oracle::View view = oracle::view_at(scene, static_cast<double>(second));
        view.background = background;
        view.ambient = options.ambient;
        oracle::Score score = oracle::score(frames[second], oracle::draw_bounds(scene, view));
        sum += score.wrong_percent;
        worst = std::max(worst, score.wrong_percent);
        marked.push_back(std::move(score.marked));
    }
    if (!options.marked.empty()) {
        source::write_file(options.marked, source::encode_png(oracle::stack(marked)));
    }
    std::printf("wrong_percent %.3f worst_frame %.3f doubling %.3f\n",
                sum / static_cast<double>(frames.size()), worst, oracle::doubling(frames));
}

} // namespace

int main(int argc, char** argv) {
    try {
        Options options;
        CLI::App app{"Prints the share of pixels that differ visibly from a Z-buffered picture.",
                     "daub-score"};
        app.add_option("SCENE", options.scene, "glTF or GLB file with a camera")->required();
        app.add_option("FRAMES", options.frames, "320x240 frames at 0, 1, 2... seconds: .png, or raw RGB565")
            ->required();
        app.add_option("--background", options.background, "RRGGBB")->capture_default_str();
        app.add_option("--ambient", options.ambient, "Brightness of an unlit side")
            ->check(CLI::Range(0.0, 1.0))
            ->capture_default_str();
        app.add_option("--marked", options.marked, "Write a PNG with the wrong pixels in magenta");
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app.exit(request);
        }
        score_frames(options);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "daub-score: %s\n", error.what());
        return 1;
    }
}
