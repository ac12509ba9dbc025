#include "shell/hosted/files.hpp"

#include "shell/hosted/options.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace shell {

void FileStorage::read(int slot, SaveBlock& block) {
    if (std::FILE* const file = std::fopen(path_of(slot).c_str(), "rb")) {
        // A short read leaves a block that fails its checksum.
        [[maybe_unused]] const std::size_t count = std::fread(block.data(), 1, block.size(), file);
        std::fclose(file);
    }
}

bool FileStorage::write(int slot, const SaveBlock& block) {
    const std::string path = path_of(slot);
    std::FILE* const file = std::fopen(path.c_str(), "wb");
    bool written = file != nullptr;
    if (written) {
        written = std::fwrite(block.data(), block.size(), 1, file) == 1 && std::fflush(file) == 0;
#ifdef _POSIX_FSYNC
        // This copy must be on the disk before the other is touched.
        written = written && fsync(fileno(file)) == 0;
#endif
        written = std::fclose(file) == 0 && written;
    }
    if (!written) {
        std::fprintf(stderr, "%s: cannot save: %s\n", path.c_str(), std::strerror(errno));
    }
    return written;
}

std::string read_text(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    std::string text;
    std::array<char, 512> part{};
    while (file != nullptr && text.size() <= max_text_bytes && std::feof(file) == 0 &&
           std::ferror(file) == 0) {
        text.append(part.data(), std::fread(part.data(), 1, part.size(), file));
    }
    if (file == nullptr || std::ferror(file) != 0) {
        quit(path, std::strerror(errno));
    }
    std::fclose(file);
    return text;
}

Recorder::Recorder(const char* path, std::uint32_t seed) : path_{path}, file_{std::fopen(path, "w")} {
    put(Text{} << "seed " << seed);
}

void Recorder::put(const Text& line) {
    // Flushed at once, so that a recording of a crash is there to replay.
    if (file_ == nullptr || std::fprintf(file_, "%s\n", line.c_str()) < 0 || std::fflush(file_) != 0) {
        quit(path_, std::strerror(errno));
    }
}

void Recorder::add(const Controls& controls) {
    if (steps_ > 0 && (controls != held_ || steps_ == max_held_steps)) {
        put(recorded_line(held_, steps_));
        steps_ = 0;
    }
    held_ = controls;
    ++steps_;
}

void Recorder::finish(std::string_view status) {
    if (steps_ > 0) {
        put(recorded_line(held_, steps_));
    }
    put(Text{} << "expect " << status);
    std::fclose(file_);
}

} // namespace shell
