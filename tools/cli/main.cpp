// The daub command's arguments.
#include "cli/commands.hpp"

#include <CLI/CLI.hpp>

#include <cctype>
#include <cfloat>
#include <charconv>
#include <climits>
#include <cstdio>

namespace {

using namespace daub;

/// Nothing unless the whole text is one number.
template <class Number>
std::optional<Number> to_number(std::string_view text, auto... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

template <class Number>
auto number_from(Number least, Number most) {
    return [=](std::string_view text) {
        const std::optional<Number> number = to_number<Number>(text);
        return number >= least && number <= most ? number : std::nullopt;
    };
}

std::optional<Size> to_size(std::string_view text) {
    const auto side = number_from(1, max_picture_side);
    const std::size_t cross = text.find('x');
    const std::optional<int> width = side(text.substr(0, cross));
    const std::optional<int> height =
        cross != std::string_view::npos ? side(text.substr(cross + 1)) : std::nullopt;
    return width && height ? std::optional{Size{*width, *height}} : std::nullopt;
}

std::optional<cli::Background> to_background(std::string_view text) {
    if (text == "none") {
        return cli::Background{};
    }
    const std::optional<std::uint32_t> rgb = to_number<std::uint32_t>(text, 16);
    return rgb && text.size() == 6 ? std::optional{cli::Background{Colour::hex(*rgb)}} : std::nullopt;
}

struct Wording {
    std::string name;
    std::string placeholder;
    std::string help;
    std::string accepts;
};

/// An option whose text `parse` turns into a value, or into nothing if it is not what the option accepts.
void add_option(CLI::App& command, const Wording& wording, auto& target, auto parse) {
    const auto store = [&target, parse, wording](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw std::runtime_error{wording.name + " takes " + wording.accepts + ", not '" + text + "'"};
        }
        target = *value;
    };
    command.add_option_function<std::string>(wording.name, store, wording.help)
        ->type_name(wording.placeholder);
}

void add_job_options(CLI::App& command, cli::Job& job, const std::string& input, const std::string& output) {
    command.add_option("IN", job.input, input)->required()->type_name("");
    command.add_option("-o,--output", job.output, output)->required()->type_name("FILE");
    add_option(command,
               {"--background", "RRGGBB|none", "Colour behind the scene (default 6090d0)",
                "six hexadecimal digits or 'none'"},
               job.background, to_background);
    add_option(command,
               {"--ambient", "0..1", "Brightness of a side that faces away from the sun (default 0.3)",
                "a number from 0 to 1"},
               job.ambient, number_from(0.0, 1.0));
    command.add_flag("--separate", job.separate, "Keep each node's own mesh, for a program that moves them");
}

void add_picture_options(CLI::App& command, preview::Settings& settings) {
    add_option(command,
               {"--size", "WxH", "Of one frame, in pixels (default 320x240)",
                "WxH with sides from 1 to " + std::to_string(max_picture_side)},
               settings.size, to_size);
    add_option(command, {"--time", "S", "Of the first frame, in seconds (default 0)", "a number of seconds"},
               settings.seconds, number_from(-DBL_MAX, DBL_MAX));
    add_option(
        command,
        {"--frames", "N", "Frames to stack from top to bottom (default 1)", "a whole number from 1 up"},
        settings.frames, number_from(1, INT_MAX));
    add_option(command, {"--fps", "F", "Frames a second (default 30)", "a number above 0"},
               settings.frames_per_second, number_from(DBL_MIN, DBL_MAX));
}

int run(int argc, char** argv) {
    CLI::App app{"Converts 3D scenes for the Daub rasterizer, and draws them as a device would.", "daub"};
    app.set_version_flag("--version", "daub " DAUB_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Examples:\n"
               "  daub convert level.glb -o level.daub\n"
               "  daub render ship.glb -o ship.png --size 640x480\n"
               "  daub render level.daub -o walk.png --frames 8 --fps 4");

    cli::Job job;
    preview::Settings settings;
    CLI::App& convert = *app.add_subcommand("convert", "Compile a scene to a .daub asset");
    add_job_options(convert, job, "A glTF or GLB file", "The .daub file to write");
    CLI::App& render = *app.add_subcommand("render", "Draw a scene or an asset to a PNG");
    add_job_options(render, job, "A glTF, GLB or .daub file", "The PNG file to write");
    add_picture_options(render, settings);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    if (convert.parsed()) {
        cli::convert(job);
    } else if (render.parsed()) {
        cli::render(job, settings);
    } else {
        throw std::runtime_error{"name a command, convert or render; --help describes them"};
    }
    return 0;
}

/// Names from files and arguments may hold line breaks and terminal codes.
void complain(std::string_view cause) {
    std::fputs("daub: ", stderr);
    for (const char letter : cause) {
        std::fputc(std::iscntrl(static_cast<unsigned char>(letter)) != 0 ? ' ' : letter, stderr);
    }
    std::fputc('\n', stderr);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return 1;
}
