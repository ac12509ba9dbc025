// The daub command's arguments.
#include "cli/commands.hpp"
#include "cli/messages.hpp"
#include "cli/values.hpp"

#include <CLI/CLI.hpp>

#include <cfloat>
#include <climits>

namespace {

using namespace daub;
using namespace daub::cli;

struct Wording {
    std::string name;
    std::string placeholder;
    std::string help;
    std::string accepts{};
};

/// Adds options to a command, under the latest heading.
class Options {
public:
    Options(CLI::App& command, Job& job) : command_{command}, job_{job} {}

    void model() {
        heading("Models");
        files({"--texture", "FILE", "For a model that names none, or holds placeholders; repeatable"},
              job_.importing.textures);
        text({"--sphere-map", "FILE", "A mirror ball's picture, added to shiny faces"},
             job_.importing.sphere_map);
        flag("--allow-outside-files", "Let a model name files outside its own folder",
             job_.importing.allow_outside_files);
        value({"--key", "RRGGBB", "The colour of an image that is clear", "six hexadecimal digits"}, job_.key,
              to_colour);
        flag("--blend-tables", "For indexed8: half, add and subtract tables, 64 KiB each",
             job_.compiling.blend_tables);
        heading("Scene", false);
        value({"--background", "RRGGBB|none", "Colour behind the scene (default 6090d0)",
               "six hexadecimal digits or 'none'"},
              job_.background, to_background);
        value({"--ambient", "0..1", "Brightness of a side that faces away from the sun (default 0.3)",
               "a number from 0 to 1"},
              job_.ambient, number_from(0.0, 1.0));
        value({"--fog", "RRGGBB,NEAR,FAR", "Linear fog, or exponential as RRGGBB,DENSITY",
               "RRGGBB,NEAR,FAR with NEAR below FAR, or RRGGBB,DENSITY"},
              job_.fog, to_fog);
    }

    void conversion() {
        model();
        value({"--pattern", "MASK", "Which of a figure's patterns show", "a 32-bit number, such as 6 or 0x6"},
              job_.importing.pattern, to_mask);
        files({"--animation", "NAME|FILE", "A clip to put first, or an MTRA file; repeatable"},
              job_.importing.animations);
        heading("Display", false);
        value({"--format", "NAME", "rgb565 (default), rgb565-swapped, bgr555, indexed8 or xrgb8888",
               "rgb565, rgb565-swapped, bgr555, indexed8 or xrgb8888"},
              job_.format, one_of<Encoding>(format_names));
        text({"--palette", "FILE", "For indexed8: use this asset's palette; see daub palette"}, job_.palette);
        fitting();
        fonts();
    }

    void output(const std::string& help) {
        command_.add_option("-o,--output", job_.output, help)->required()->type_name("FILE");
    }

    void source_output() {
        output("A .daub file, or source: .c or .cpp with its header, or .h or .hpp alone");
        heading("Options", false);
        text({"--name", "NAME", "What identifiers in source start with (default: the output's name)"},
             job_.name);
        text({"--depfile", "FILE", "Also list the files that were read, for Make or Ninja"}, job_.depfile);
    }

    void screen() {
        heading("Picture", false);
        value({"--size", "WxH", "Of one frame, in pixels (default 320x240)",
               "WxH with sides from 1 to " + std::to_string(max_picture_side)},
              job_.size, to_size);
        whole({"--band-rows", "N", "Paint this many rows at a time"}, job_.picture.band_rows, 1, INT_MAX);
    }

    void picture() {
        preview::Settings& picture = job_.picture;
        screen();
        flag("--dither", "Break up steps of shade and fog", picture.dither);
        value({"--debug", "VIEW", "order, overdraw or wireframe", "order, overdraw or wireframe"},
              picture.debug, one_of<preview::DebugView>(debug_names));
        whole({"--detail", "N", "Show the Nth coarser level of detail"}, picture.detail, std::size_t{0},
              max_levels);
        value({"--time", "S", "Of the first frame, in seconds (default 0)", "a number of seconds"},
              job_.seconds, number_from(-DBL_MAX, DBL_MAX));
        text({"--text", "TEXT", "What to write with a font"}, picture.text);
        camera(picture.viewpoint);
        flag("--turntable", "Go once round the model", picture.turntable);
    }

    void film() {
        heading("Picture", false);
        whole({"--frames", "N", "Stacked in a PNG (default 1; a GIF's clip; 3 s of turntable)"}, job_.frames,
              1, INT_MAX);
        value({"--fps", "F", "Frames a second (default 30)", "a number above 0"},
              job_.picture.frames_per_second, number_from(DBL_MIN, DBL_MAX));
    }

private:
    static constexpr std::size_t max_levels = 8;

    void fitting() {
        compile::Options& options = job_.compiling;
        heading("Fitting a device");
        whole({"--max-texture", "N", "Texels a side (default 1024)"}, options.max_texture, 1,
              max_texture_side);
        whole({"--colors", "N", "Colours in each texture; up to 16 take four bits"}, options.colours, 2, 256);
        flag("--mipmaps", "Add smaller copies of textures, against shimmer", options.mipmaps);
        flag("--swappable", "Keep each image as a paletted texture that a program can recolour",
             options.swappable);
        whole({"--max-triangles", "N", "Simplify the scene to this many"}, job_.max_triangles, 1, INT_MAX);
        whole({"--lods", "N", "Add up to N coarser copies of rigid meshes"}, options.coarser_levels,
              std::size_t{0}, max_levels);
        flag("--separate", "Keep each node's own mesh, for a program that moves them", options.separate);
    }

    void fonts() {
        heading("Fonts");
        whole({"--font-size", "N", "Pixels from ascender to descender (default 16)"}, job_.font.pixel_height,
              font::min_pixel_height, font::max_pixel_height);
        const auto characters = [&](const Wording& wording, auto parse) {
            add(wording, [&all = job_.font.characters, wording, parse](const std::string& given) {
                all += parsed(wording, given, parse);
            });
        };
        characters({"--characters", "TEXT", "Bake these (default: ASCII, Latin-1 and Cyrillic)"}, as_given);
        characters(
            {"--range", "HEX-HEX,...", "Bake these code points", "hexadecimal ranges, such as 20-7E,410-44F"},
            to_characters);
        files({"--characters-from", "FILE", "Bake all that this UTF-8 file uses; repeatable"},
              job_.character_files);
        note(command_.add_flag_callback(
            "--no-anti-alias", [&font = job_.font] { font.anti_aliased = false; }, "One bit for each pixel"));
    }

    void camera(preview::Viewpoint& viewpoint) {
        heading("Camera", false);
        text({"--camera", "NAME|N", "One of the scene's own"}, viewpoint.camera);
        value({"--orbit", "ROUND,UP", "Look at the whole model from these angles, in degrees",
               "two numbers, such as 35,22"},
              viewpoint.orbit, to_pair);
        value({"--eye", "X,Y,Z", "Look from here", "three numbers, such as 0,2,5"}, viewpoint.eye, to_point);
        value({"--target", "X,Y,Z", "Look at this (default: the model's middle)",
               "three numbers, such as 0,1,0"},
              viewpoint.target, to_point);
        value({"--fov", "DEGREES", "From top to bottom", "a number from 1 to 170"}, viewpoint.field_of_view,
              number_from(1.0, 170.0));
        value({"--zoom", "F", "Above 1 is nearer", "a number from 0.01 to 100"}, viewpoint.zoom,
              number_from(0.01, 100.0));
    }

    static std::optional<std::string> as_given(std::string_view text) { return std::string{text}; }

    template <class Parse>
    static typename std::invoke_result_t<Parse, std::string_view>::value_type
    parsed(const Wording& wording, const std::string& text, Parse parse) {
        const auto value = parse(text);
        if (!value) {
            throw std::runtime_error{wording.name + " takes " + wording.accepts + ", not '" + text + "'"};
        }
        return *value;
    }

    /// `converts` if a finished asset is past heeding the options under it.
    void heading(const std::string& title, bool converts = true) {
        heading_ = title;
        converts_ = converts;
    }

    CLI::Option* note(CLI::Option* option) {
        if (converts_) {
            option->each([&noted = job_.conversion_options, name = option->get_name()](const std::string&) {
                noted.push_back(name);
            });
        }
        return option->group(heading_);
    }

    /// `store` is called for each time that the option is given.
    void add(const Wording& wording, const std::function<void(const std::string&)>& store) {
        const auto store_all = [store](const std::vector<std::string>& texts) {
            std::ranges::for_each(texts, store);
        };
        note(command_.add_option_function<std::vector<std::string>>(wording.name, store_all, wording.help))
            ->allow_extra_args(false)
            ->expected(1)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->type_name(wording.placeholder);
    }

    void value(const Wording& wording, auto& target, auto parse) {
        add(wording,
            [&target, wording, parse](const std::string& text) { target = parsed(wording, text, parse); });
    }

    template <class Number>
    void whole(Wording wording, auto& target, Number least, Number most) {
        wording.accepts = "a whole number from " + std::to_string(least) +
                          (most == INT_MAX ? " up" : " to " + std::to_string(most));
        value(wording, target, number_from(least, most));
    }

    void text(const Wording& wording, auto& target) { value(wording, target, as_given); }

    void files(const Wording& wording, auto& list) {
        add(wording, [&list](const std::string& text) { list.emplace_back(text); });
    }

    void flag(const std::string& name, const std::string& help, bool& target) {
        note(command_.add_flag(name, target, help));
    }

    CLI::App& command_;
    Job& job_;
    std::string heading_;
    bool converts_ = false;
};

int run(int argc, char** argv) {
    CLI::App app{
        "Converts models, images and fonts for the Daub rasterizer, and draws them as a device would.",
        "daub"};
    app.set_version_flag("--version", "daub " DAUB_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);

    Job job;
    void (*chosen)(const Job&) = nullptr;
    std::string all_examples = "Examples:";
    const auto command = [&](void (*action)(const Job&), const std::string& name, const std::string& help,
                             const std::vector<std::string>& examples, const std::string& notes = "") {
        CLI::App& added = *app.add_subcommand(name, help);
        std::string footer = notes + "Examples:";
        for (const std::string& example : examples) {
            footer.append("\n  daub ").append(name).append(" ").append(example);
        }
        all_examples += "\n  daub " + name + ' ' + examples.front();
        added.footer(footer)->callback([&chosen, action] { chosen = action; });
        (action == palette
             ? added.add_option("IN", job.inputs, "Models and images")
             : added.add_option("IN", job.input, "A glTF, GLB, OBJ, M3G, MBAC, image, font or .daub file"))
            ->required()
            ->type_name("");
        if (action == info) {
            added.add_flag("--json", job.json, "For programs");
        }
        return Options{added, job};
    };

    Options converting =
        command(convert, "convert", "Make a .daub asset, or C or C++ source",
                {"level.glb -o level.daub", "ship.obj -o ship.c --format bgr555 --max-texture 128",
                 "hero.mbac -o hero.daub --texture hero.bmp --animation hero.mtra",
                 "hud.png -o hud.cpp --colors 16", "sans.ttf -o sans.daub --font-size 12 --range 20-7E"});
    converting.source_output();
    converting.conversion();

    Options rendering = command(render, "render", "Draw to a PNG or an animated GIF",
                                {"ship.glb -o ship.png --size 640x480", "ship.glb -o ship.gif --turntable",
                                 "level.daub -o walk.png --frames 8 --fps 4",
                                 "ship.glb -o top.png --orbit 0,80 --debug overdraw"});
    rendering.output("A .png or .gif file");
    rendering.film();
    rendering.picture();
    rendering.conversion();

    Options viewing =
        command(view, "view", "Show in a window, again whenever the file changes",
                {"hero.glb", "level.glb --format indexed8 --size 240x160"},
                "Drag or use the arrows to orbit, and the wheel or + and - to zoom. Keys: space pause,\n"
                "n next clip, d debug views, c next camera, t turntable, r reset, q quit.\n\n");
    viewing.picture();
    viewing.conversion();

    Options describing =
        command(info, "info", "List contents, ROM bytes and working memory",
                {"hero.glb --json", "level.glb --format bgr555 --size 240x160 --band-rows 16"});
    describing.screen();
    describing.conversion();

    Options sharing = command(palette, "palette", "Choose one indexed8 palette for many assets",
                              {"level.glb hero.glb hud.png -o colours.daub"},
                              "Then convert each of them with --palette.\n\n");
    sharing.source_output();
    sharing.model();

    app.footer(all_examples + "\n\ndaub COMMAND --help lists a command's options.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    if (chosen == nullptr) {
        throw std::runtime_error{
            "name a command: convert, render, view, info or palette; --help describes them"};
    }
    chosen(job);
    return 0;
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
