// ARM's semihosting interface: the files, console, clock and exit that newlib's rdimon.specs relies on.
#pragma once

#include "meter/ram.hpp"

#include <cstdio>
#include <map>
#include <memory>
#include <optional>

namespace daub::meter {

/// The console always behaves as a pipe, so that counts do not depend on where output goes.
class Semihost {
public:
    /// Standard output is also copied to `echo`, unless that is null.
    Semihost(Ram& ram, const std::vector<std::string>& arguments, std::uint32_t heap_start,
             std::ostream* echo);

    /// Takes r0 and r1 and returns the new r0. Throws std::runtime_error for an operation it lacks.
    std::uint32_t call(std::uint32_t operation, std::uint32_t parameter, std::uint64_t cycles);

    static bool is_input_or_output(std::uint32_t operation);

    [[nodiscard]] const std::string& output() const { return output_; }

    /// Present once the program has asked to exit.
    [[nodiscard]] std::optional<int> exit_code() const { return exit_code_; }

private:
    struct File {
        std::shared_ptr<std::FILE> stream;
        bool console = false;
    };

    std::uint32_t open(const std::string& name, std::uint32_t mode);
    std::uint32_t use_file(std::uint32_t operation, std::uint32_t block);
    std::uint32_t print(std::span<const char> text);
    std::uint32_t copy_command_line(std::uint32_t block);
    std::uint32_t fail(int error);

    Ram& ram_;
    std::string command_line_ = "program";
    std::uint32_t heap_start_;
    std::ostream* echo_;
    std::string output_;
    std::optional<int> exit_code_;
    std::map<std::uint32_t, File> files_;
    std::uint32_t next_handle_ = 1;
    int error_ = 0;
};

} // namespace daub::meter
