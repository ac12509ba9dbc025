#include "cli/commands.hpp"

#include "cli/dependencies.hpp"
#include "cli/gif.hpp"
#include "cli/messages.hpp"
#include "cli/source_text.hpp"
#include "compile/palette/survey.hpp"
#include "compile/plain.hpp"
#include "import/folder.hpp"
#include "preview/numbers.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <fstream>

namespace daub::cli {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
    return import::lower_case(path.extension().string());
}

void check_output(const fs::path& output, const fs::path& input) {
    if (std::error_code missing; fs::equivalent(input, output, missing)) {
        throw fault_in(output, "the output would overwrite the input");
    }
}

void write_text(const fs::path& path, std::string_view text) {
    source::write_file(path, std::as_bytes(std::span{text}));
}

/// The user did not name it, so one that they wrote themselves has to stay.
void check_companion(const fs::path& header) {
    std::ifstream file{header};
    std::string first_line;
    if (std::getline(file, first_line) && !first_line.starts_with(generated_mark)) {
        throw fault_in(header,
                       "daub did not make this header, and will not replace it; choose another output name");
    }
}

std::optional<Language> language_of(const std::string& extension) {
    if (extension == ".c" || extension == ".h") {
        return Language::c;
    }
    const bool is_cpp = extension == ".cpp" || extension == ".cc" || extension == ".hpp";
    return is_cpp ? std::optional{Language::cpp} : std::nullopt;
}

void write_asset(const Job& job, std::span<const std::byte> bytes, const Paths& dependencies) {
    const std::string extension = extension_of(job.output);
    if (const std::optional<Language> language = language_of(extension)) {
        const Asset asset = *Asset::open(bytes);
        const std::string name = job.name.empty() ? job.output.stem().string() : job.name;
        const bool alone = extension.starts_with(".h");
        const fs::path header =
            fs::path{job.output}.replace_extension(language == Language::c ? ".h" : ".hpp");
        if (!alone) {
            check_companion(header);
        }
        write_text(job.output,
                   source_text(asset, name, *language, alone ? SourcePart::alone : SourcePart::source));
        if (!alone) {
            write_text(header, source_text(asset, name, *language, SourcePart::header));
        }
    } else {
        source::write_file(job.output, bytes);
    }
    if (!job.depfile.empty()) {
        write_text(job.depfile, depfile_text(job.output, dependencies));
    }
}

/// As the start of a clip that fades or flies in is.
bool is_blank(const source::Image& picture) {
    return std::ranges::adjacent_find(picture.texels, std::not_equal_to{}) == picture.texels.end();
}

/// A turntable takes three seconds, and a GIF shows its whole clip.
int usual_frames(Asset asset, const preview::Settings& settings, bool is_gif) {
    constexpr double most = 600;
    const double clip = preview::to_double(asset.clip(settings.clip).seconds) - settings.seconds;
    const double seconds = std::max(settings.turntable ? 3 : 0.0, is_gif ? clip : 0);
    const std::int64_t fitting = preview::max_pixels / settings.size.width / settings.size.height;
    return static_cast<int>(std::clamp(std::round(seconds * settings.frames_per_second), 1.0,
                                       std::min(most, static_cast<double>(fitting))));
}

} // namespace

void convert(const Job& job) {
    check_output(job.output, job.input);
    const InputFile input{job.input};
    if (input.kind == InputKind::asset && !language_of(extension_of(job.output))) {
        throw fault_in(job.input, "it is already a .daub file; only C or C++ source can be made of it");
    }
    const Converted converted{job, input};
    write_asset(job, converted.bytes(), job.depfile.empty() ? Paths{} : dependencies_of(job, input));
}

void palette(const Job& job) {
    compile::Survey survey{options_of(job)};
    if (job.fog) {
        source::Scene foggy;
        foggy.fog = job.fog;
        survey.add(foggy);
    }
    Paths dependencies;
    for (const fs::path& path : job.inputs) {
        check_output(job.output, path);
        const InputFile input{path};
        if (input.kind == InputKind::asset) {
            throw fault_in(path, "a palette is made from models and images, before they are converted");
        }
        if (input.kind == InputKind::model) {
            survey.add(input.scene(job));
        } else if (input.kind == InputKind::image) {
            survey.add(input.image(job));
        }
        dependencies.merge(job.depfile.empty() ? Paths{} : dependencies_of(job, input));
    }
    write_asset(job, compile::compile_palette(survey.palette()), dependencies);
}

void render(const Job& job) {
    check_output(job.output, job.input);
    preview::check({.size = job.size.value_or(job.picture.size), .frames = job.frames.value_or(1)});
    const Converted converted{job, InputFile{job.input}};
    const bool is_gif = extension_of(job.output) == ".gif";
    preview::Settings settings = converted.settings(job);
    settings.frames = job.frames.value_or(usual_frames(converted.asset(), settings, is_gif));

    Progress progress;
    const auto showing = [&](const char* work) {
        return [&progress, work](double share) { progress.show(work, share); };
    };
    source::Image frames = preview::draw(converted.asset(), settings, showing("drawing frames"));
    const Fixed clip_seconds = converted.asset().clip(settings.clip).seconds;
    if (settings.frames == 1 && !job.seconds && clip_seconds > 0 && is_blank(frames)) {
        settings.seconds = preview::to_double(clip_seconds) / 2;
        frames = preview::draw(converted.asset(), settings);
    }
    source::write_file(job.output, is_gif ? encode_gif(frames, settings.frames, settings.frames_per_second,
                                                       showing("encoding frames"))
                                          : source::encode_png(frames));
}

#ifndef DAUB_HAS_WINDOW
void view(const Job& /*job*/) {
    throw std::runtime_error{"this daub was built without SDL2, which view needs"};
}
#endif

} // namespace daub::cli
