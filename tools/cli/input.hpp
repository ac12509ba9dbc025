// From a file of any kind to an asset.
#pragma once

#include "cli/job.hpp"

#include <stdexcept>

namespace daub::cli {

std::runtime_error fault_in(const std::filesystem::path& path, const std::string& cause);

enum class InputKind : std::uint8_t { asset, model, image, font };

/// A file's bytes. It is read once, so it may be a pipe.
struct InputFile {
    explicit InputFile(std::filesystem::path name);

    /// These print the warnings.
    [[nodiscard]] source::Scene scene(const Job& job) const;
    [[nodiscard]] source::Image image(const Job& job) const;

    std::filesystem::path path;
    std::vector<std::byte> bytes;
    InputKind kind;
};

/// With the background, the ambient light and the format, but not the palette.
compile::Options options_of(const Job& job);

/// The job's input as a valid asset, converted if need be.
class Converted {
public:
    Converted(const Job& job, const InputFile& input);

    [[nodiscard]] Asset asset() const { return *asset_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

    /// Of a model.
    [[nodiscard]] const std::optional<source::Counts>& counts() const { return counts_; }

    /// For drawing it as the job asks. They point into this object.
    [[nodiscard]] preview::Settings settings(const Job& job) const;

    Converted(const Converted&) = delete;
    Converted& operator=(const Converted&) = delete;

private:
    std::vector<std::byte> convert(const Job& job, const InputFile& input);

    std::vector<std::byte> palette_bytes_;
    std::optional<Palette> palette_;
    std::optional<source::Counts> counts_;
    std::vector<std::byte> bytes_;
    std::optional<Asset> asset_;
};

} // namespace daub::cli
