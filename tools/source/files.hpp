// Whole-file input and output. Failures throw std::runtime_error with one line: the path, then the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace daub::source {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

/// Also reads pipes and devices.
std::vector<std::byte> read_file(const std::filesystem::path& path);

/// Replaces the file in one step, so a failure keeps what was there. A symbolic link is followed, and a
/// device or pipe is written directly.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

} // namespace daub::source
