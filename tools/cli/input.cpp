#include "cli/input.hpp"

#include "cli/messages.hpp"
#include "compile/plain.hpp"
#include "compile/simplify.hpp"
#include "import/folder.hpp"
#include "import/load.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <algorithm>
#include <cstdio>

namespace daub::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// By its first bytes, or by its name where those say nothing.
InputKind kind_of(const fs::path& path, std::string_view bytes) {
    const std::string extension = import::lower_case(path.extension().string());
    const auto starts = [&](auto... signs) { return (bytes.starts_with(signs) || ...); };
    const auto ends = [&](auto... names) { return ((extension == names) || ...); };
    if (starts("DAUB") || ends(".daub")) {
        return InputKind::asset;
    }
    if (starts("\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM") ||
        ends(".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif")) {
        return InputKind::image;
    }
    if (starts("\0\1\0\0"sv, "OTTO", "ttcf", "wOF") || ends(".ttf", ".otf", ".ttc")) {
        return InputKind::font;
    }
    return InputKind::model;
}

/// Where the size is known, too large a file is refused before any of it is read.
std::vector<std::byte> read(const fs::path& path) {
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown && size > source::max_file_bytes) {
        throw fault_in(path, "it is larger than 1 GiB");
    }
    return source::read_file(path);
}

Asset open(const fs::path& path, std::span<const std::byte> bytes) {
    const OpenedAsset opened = Asset::open(bytes);
    if (!opened) {
        throw fault_in(path, opened.message());
    }
    return *opened;
}

std::vector<std::byte> convert_font(const Job& job, const InputFile& input) {
    font::Options options = job.font;
    for (const fs::path& path : job.character_files) {
        options.characters += as_text(source::read_file(path));
    }
    font::Baked baked = font::bake(input.bytes, input.path.string(), options);
    if (!baked.missing.empty()) {
        std::array<char, 16> first{};
        std::snprintf(first.data(), first.size(), "U+%04X", static_cast<unsigned>(baked.missing.front()));
        warn(input.path.string() + ": the font lacks " + std::to_string(baked.missing.size()) +
             " of the characters, such as " + first.data());
    }
    return compile::compile_font(std::move(baked.bytes));
}

} // namespace

std::runtime_error fault_in(const fs::path& path, const std::string& cause) {
    return std::runtime_error{path.string() + ": " + cause};
}

InputFile::InputFile(fs::path name)
    : path{std::move(name)}, bytes{read(path)}, kind{kind_of(path, as_text(bytes))} {}

source::Scene InputFile::scene(const Job& job) const {
    source::Scene scene = import::load_bytes(bytes, path, job.importing);
    for (const std::string& warning : scene.warnings) {
        warn(path.string() + ": " + warning);
    }
    if (!scene.background && std::ranges::none_of(scene.nodes, [](const source::Node& node) {
            return node.mesh || node.sprite;
        })) {
        warn(path.string() + ": the scene has nothing to draw");
    }
    if (job.fog) {
        scene.fog = job.fog;
        for (source::Clip& clip : scene.clips) {
            std::erase_if(clip.tracks, [](const source::Track& track) {
                return track.property >= source::Property::fog_colour;
            });
        }
    }
    return scene;
}

source::Image InputFile::image(const Job& job) const {
    source::Image image = source::decode_image(bytes, path.string());
    for (auto& [red, green, blue, alpha] : image.texels) {
        alpha = job.key == Colour{red, green, blue} ? 0 : alpha;
    }
    if (job.compiling.max_texture == max_texture_side &&
        std::max(image.width, image.height) > max_texture_side) {
        warn(path.string() + ": the image is scaled down to " + std::to_string(max_texture_side) +
             " texels a side");
    }
    return image;
}

compile::Options options_of(const Job& job) {
    compile::Options options = job.compiling;
    options.background = job.background ? job.background->colour : options.background;
    options.replace_background = job.background.has_value();
    options.ambient = job.ambient.value_or(options.ambient);
    options.encoding = job.format.value_or(job.palette.empty() ? Encoding::rgb565 : Encoding::indexed8);
    return options;
}

Converted::Converted(const Job& job, const InputFile& input) {
    if (!job.palette.empty()) {
        if (options_of(job).encoding != Encoding::indexed8) {
            throw std::runtime_error{"--palette is only for --format indexed8"};
        }
        palette_bytes_ = source::read_file(job.palette);
        palette_ = open(job.palette, palette_bytes_).palette();
        if (!palette_) {
            throw fault_in(job.palette, "it holds no palette; make one with daub palette");
        }
    }
    bytes_ = convert(job, input);
    asset_ = open(input.path, bytes_);
}

std::vector<std::byte> Converted::convert(const Job& job, const InputFile& input) {
    compile::Options options = options_of(job);
    if (palette_) {
        options.palette = *palette_->colours;
    }
    if (input.kind == InputKind::asset) {
        for (const std::string& option : job.conversion_options) {
            warn(option + " has no effect on a .daub file");
        }
        return input.bytes;
    }
    if (input.kind != InputKind::model) {
        return input.kind == InputKind::font ? convert_font(job, input)
                                             : compile::compile_image(input.image(job), options);
    }
    source::Scene scene = input.scene(job);
    counts_ = scene.counts;
    Progress progress;
    const compile::Listener listener = [&](std::string_view work, double share) {
        progress.show(work, share);
    };
    options.progress = &listener;
    try {
        if (job.max_triangles) {
            compile::limit_triangles(scene, *job.max_triangles);
        }
        return compile::compile(scene, options);
    } catch (const std::runtime_error& error) {
        throw fault_in(input.path, error.what());
    }
}

preview::Settings Converted::settings(const Job& job) const {
    preview::Settings settings = job.picture;
    settings.seconds = job.seconds.value_or(0);
    settings.size = job.size.value_or(preview::natural_size(asset()));
    settings.background = job.background ? job.background->colour : asset().background();
    settings.ambient = job.ambient;
    settings.encoding = palette_ ? Encoding::indexed8 : job.format;
    settings.palette = palette_;
    if (counts_) {
        return settings;
    }
    // Converting a model has seen to these already.
    settings.fog = job.fog;
    settings.patterns = job.importing.pattern;
    if (!job.importing.animations.empty()) {
        const std::string& name = job.importing.animations.front();
        while (settings.clip < asset().clip_count() && asset().clip(settings.clip).name != name) {
            ++settings.clip;
        }
        if (settings.clip == asset().clip_count()) {
            throw fault_in(job.input, "there is no clip called " + name + "; daub info lists them");
        }
    }
    return settings;
}

} // namespace daub::cli
