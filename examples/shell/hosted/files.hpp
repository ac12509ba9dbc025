// Saves, levels and recordings in files, wherever there is a C library to reach them.
#pragma once

#include "shell/recording.hpp"
#include "shell/save.hpp"

#include <cstdio>
#include <string>

namespace shell {

/// Each copy has a file of its own, PATH.0 or PATH.1, so that losing a whole file loses no save.
class FileStorage final : public Storage {
public:
    explicit FileStorage(std::string path) : path_{std::move(path)} {}

    void read(int slot, SaveBlock& block) override;
    bool write(int slot, const SaveBlock& block) override;

private:
    [[nodiscard]] std::string path_of(int slot) const { return path_ + (slot == 0 ? ".0" : ".1"); }

    std::string path_;
};

/// Stops reading soon after max_text_bytes. Ends the program if the file cannot be read.
std::string read_text(const char* path);

/// Writes a recording. Ends the program if it cannot.
class Recorder {
public:
    Recorder(const char* path, std::uint32_t seed);

    void add(const Controls& controls);
    void finish(std::string_view status);

private:
    void put(const Text& line);

    const char* path_;
    std::FILE* file_;
    Controls held_;
    int steps_ = 0;
};

} // namespace shell
