// What the daub command does once its arguments are read. Failures throw, and leave the output as it was.
#pragma once

#include "preview/preview.hpp"

#include <filesystem>
#include <optional>

namespace daub::cli {

/// A colour, or none at all.
struct Background {
    std::optional<Colour> colour;
};

/// What is unset here comes from a .daub input, or else from the converter's defaults.
struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
    std::optional<Background> background;
    std::optional<double> ambient;
    bool separate = false;
};

void convert(const Job& job);

/// The background and the ambient light come from `job`.
void render(const Job& job, preview::Settings settings);

} // namespace daub::cli
