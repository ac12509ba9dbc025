#include "source/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

namespace daub::source {
namespace {

namespace fs = std::filesystem;

std::system_error last_error(const std::string& context = {}) {
    return {errno, std::generic_category(), context};
}

void write_directly(const fs::path& path, std::span<const std::byte> bytes) {
    std::ofstream file{path, std::ios::binary};
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    if (!file) {
        throw last_error();
    }
}

// Unlike canonical(), this reaches a target that does not exist yet.
fs::path follow_links(fs::path path) {
    while (fs::is_symlink(path)) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

} // namespace

std::vector<std::byte> read_file(const fs::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::vector<std::byte> bytes;
    std::array<std::byte, 65536> block{};
    while (file) {
        file.read(reinterpret_cast<char*>(block.data()), block.size());
        if (bytes.size() + static_cast<std::size_t>(file.gcount()) > max_file_bytes) {
            throw std::runtime_error{"cannot read " + path.string() + ": it is larger than 1 GiB"};
        }
        bytes.insert(bytes.end(), block.begin(), block.begin() + file.gcount());
    }
    if (!file.eof()) {
        throw last_error("cannot read " + path.string());
    }
    return bytes;
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    fs::path temporary;
    try {
        const fs::file_status old = fs::status(path); // Throws on a loop of links.
        const fs::path target = follow_links(path);
        if (fs::exists(old) && !fs::is_regular_file(target)) {
            write_directly(path, bytes);
            return;
        }
        temporary = target.parent_path() / (".daub-" + std::to_string(std::random_device{}()) + ".tmp");
        write_directly(temporary, bytes);
        if (fs::exists(old)) {
            fs::permissions(temporary, old.permissions());
        }
        fs::rename(temporary, target);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw std::system_error{error.code(), "cannot write " + path.string()};
    }
}

} // namespace daub::source
