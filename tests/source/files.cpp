#include "source/files.hpp"

#include "catch.hpp"
#include "source/scratch.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

using namespace daub;
namespace fs = std::filesystem;

namespace {

const std::vector<std::byte> older(3, std::byte{1});
const std::vector<std::byte> newer(100'000, std::byte{2});

} // namespace

TEST_CASE("write_file replaces a file and keeps its permissions") {
    const test::Scratch scratch;
    const fs::path path = scratch.write("out", older);
    fs::permissions(path, fs::perms::owner_all);
    source::write_file(path, newer);
    CHECK(source::read_file(path) == newer);
    CHECK(fs::status(path).permissions() == fs::perms::owner_all);
}

TEST_CASE("a write that fails half way keeps the older file and leaves nothing behind") {
    const test::Scratch scratch;
    const fs::path path = scratch.write("out", older);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string message = test::error_of([&] { source::write_file(path, newer); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK(message == "cannot write " + path.string() + ": File too large");
    CHECK(source::read_file(path) == older);
    CHECK(std::distance(fs::directory_iterator{scratch.path()}, {}) == 1);
}

TEST_CASE("write_file writes through a link, even to a file that is not there yet") {
    const test::Scratch scratch;
    fs::create_symlink("target", scratch.path() / "link");
    for (const auto& content : {older, newer}) {
        CHECK(fs::is_symlink(scratch.write("link", content)));
        CHECK(source::read_file(scratch.path() / "target") == content);
    }
}

TEST_CASE("write_file writes into a pipe") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    source::write_file("/dev/fd/" + std::to_string(ends[1]), older);
    close(ends[1]);
    std::vector<std::byte> received(older.size());
    CHECK(read(ends[0], received.data(), received.size()) == 3);
    CHECK(received == older);
    close(ends[0]);
}

TEST_CASE("file errors name the path and the cause") {
    const test::Scratch scratch;
    fs::create_symlink("loop", scratch.path() / "loop");
    CHECK_REFUSED(source::read_file(scratch.path() / "absent"), "absent: No such file");
    CHECK_REFUSED(source::read_file(scratch.path()), "Is a directory");
    CHECK_REFUSED(scratch.write("absent/out", older), "absent/out: No such file");
    CHECK_REFUSED(source::write_file(scratch.path(), older), "Is a directory");
    CHECK_REFUSED(scratch.write("loop", older), "symbolic links");
}
