#pragma once

#include "asset/scenes.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

namespace daub::test {

namespace fs = std::filesystem;
using Texel = std::array<std::uint8_t, 4>;

/// A working directory that holds knot.glb.
class Shell {
public:
    Shell() { fs::copy_file(test::scene_path("knot"), path("knot.glb")); }

    fs::path path(const std::string& name) const { return scratch_.path() / name; }
    void write(const std::string& name, const std::string& content) const { scratch_.write(name, content); }

    std::string read(const std::string& name) const {
        const std::vector<std::byte> bytes = source::read_file(path(name));
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    /// The exit status, or -1 after a signal.
    int daub(const std::string& arguments) const { return run("'" DAUB_TOOL "' " + arguments); }

    int run(const std::string& program) const {
        const std::string command =
            "cd '" + scratch_.path().string() + "' && exec " + program + " >stdout 2>stderr";
        const int status = std::system(command.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    source::Image render(const std::string& arguments) const {
        REQUIRE(daub("render -o out.png " + arguments) == 0);
        CHECK(read("stderr").empty());
        return image("out.png");
    }

    source::Image image(const std::string& name) const {
        return source::decode_image(source::read_file(path(name)), name);
    }
    void write(const std::string& name, const source::Image& image) const {
        scratch_.write(name, source::encode_png(image));
    }

    void check_fails(const std::string& arguments, const std::string& cause) const {
        CAPTURE(arguments);
        CHECK(daub(arguments) == 1);
        const std::string message = read("stderr");
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
        CHECK(std::ranges::count(message, '\n') == 1);
    }

private:
    test::Scratch scratch_;
};

inline bool same(const source::Image& a, const source::Image& b) {
    return a.width == b.width && a.texels == b.texels;
}

/// The share of pixels in which a channel, or alpha, differs by more than `step`. Clear ones are alike.
inline double share_unlike(const source::Image& a, const source::Image& b, int step) {
    REQUIRE(a.texels.size() == b.texels.size());
    double unlike = 0;
    for (std::size_t i = 0; i < a.texels.size(); ++i) {
        const auto near = [step](int x, int y) { return std::abs(x - y) <= step; };
        const bool clear = a.texels[i][3] + b.texels[i][3] <= step;
        unlike += clear || std::ranges::equal(a.texels[i], b.texels[i], near) ? 0 : 1;
    }
    return unlike / static_cast<double>(a.texels.size());
}

} // namespace daub::test
