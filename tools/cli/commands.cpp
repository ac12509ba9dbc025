#include "cli/commands.hpp"

#include "compile/compile.hpp"
#include "import/load.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <fstream>
#include <stdexcept>

namespace daub::cli {
namespace {

namespace fs = std::filesystem;

std::runtime_error fault_in(const fs::path& path, const std::string& cause) {
    return std::runtime_error{path.string() + ": " + cause};
}

void check_output(const Job& job) {
    if (std::error_code missing; fs::equivalent(job.input, job.output, missing)) {
        throw fault_in(job.output, "the output would overwrite the input");
    }
}

/// By its name or its first bytes. A pipe can be read only once, so only its name counts.
bool is_asset(const fs::path& path) {
    std::array<char, 4> start{};
    if (std::error_code missing; fs::is_regular_file(path, missing)) {
        std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
    }
    return path.extension() == ".daub" || std::string_view{start.data(), start.size()} == "DAUB";
}

std::vector<std::byte> compile_input(const Job& job) {
    compile::Options options;
    options.background = job.background ? job.background->colour : options.background;
    options.replace_background = job.background.has_value();
    options.ambient = job.ambient.value_or(options.ambient);
    options.separate = job.separate;
    const source::Scene scene = import::load(job.input);
    try {
        return compile::compile(scene, options);
    } catch (const std::runtime_error& error) {
        throw fault_in(job.input, error.what());
    }
}

} // namespace

void convert(const Job& job) {
    check_output(job);
    if (is_asset(job.input)) {
        throw fault_in(job.input, "it is already a .daub file; convert reads glTF and GLB");
    }
    source::write_file(job.output, compile_input(job));
}

void render(const Job& job, preview::Settings settings) {
    check_output(job);
    preview::check(settings);
    const std::vector<std::byte> bytes =
        is_asset(job.input) ? source::read_file(job.input) : compile_input(job);
    const OpenedAsset asset = Asset::open(bytes);
    if (!asset) {
        throw fault_in(job.input, asset.message());
    }
    settings.background = job.background ? job.background->colour : asset->background();
    settings.ambient = job.ambient;
    source::write_file(job.output, source::encode_png(preview::draw(*asset, settings)));
}

} // namespace daub::cli
