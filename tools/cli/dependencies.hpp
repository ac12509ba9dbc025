#pragma once

#include "cli/input.hpp"

#include <set>

namespace daub::cli {

using Paths = std::set<std::filesystem::path>;

/// The absolute paths of an input, of the files that the job's options name, and of those that a model names.
/// It may hold a few that conversion does not read.
Paths dependencies_of(const Job& job, const InputFile& input);

/// One rule for Make or Ninja.
std::string depfile_text(const std::filesystem::path& output, const Paths& dependencies);

} // namespace daub::cli
