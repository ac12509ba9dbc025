#pragma once

#include "source/files.hpp"

#include <random>
#include <string>

namespace daub::test {

/// A directory that lasts as long as the object.
class Scratch {
public:
    Scratch() { std::filesystem::create_directory(path_); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

    /// Writes a string's or vector's bytes and returns the file's path.
    template <typename Content>
    std::filesystem::path write(const std::string& name, const Content& content) const {
        source::write_file(path_ / name, std::as_bytes(std::span{content}));
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("daub-test-" + std::to_string(std::random_device{}()));
};

/// The message of what `action` throws, or "no error".
template <typename Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace daub::test

/// Catch2's matcher for this has a different name in each major version.
#define CHECK_REFUSED(expression, words)                                                                     \
    do {                                                                                                     \
        const std::string message = daub::test::error_of([&] { (void)(expression); });                       \
        CAPTURE(message);                                                                                    \
        CHECK(message.find(words) != std::string::npos);                                                     \
    } while (false)
