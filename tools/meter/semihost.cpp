#include "meter/semihost.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

namespace daub::meter {
namespace {

constexpr std::uint32_t sys_open = 0x01;
constexpr std::uint32_t sys_close = 0x02;
constexpr std::uint32_t sys_writec = 0x03;
constexpr std::uint32_t sys_write0 = 0x04;
constexpr std::uint32_t sys_write = 0x05;
constexpr std::uint32_t sys_read = 0x06;
constexpr std::uint32_t sys_istty = 0x09;
constexpr std::uint32_t sys_seek = 0x0a;
constexpr std::uint32_t sys_flen = 0x0c;
constexpr std::uint32_t sys_clock = 0x10;
constexpr std::uint32_t sys_time = 0x11;
constexpr std::uint32_t sys_errno = 0x13;
constexpr std::uint32_t sys_get_cmdline = 0x15;
constexpr std::uint32_t sys_heapinfo = 0x16;
constexpr std::uint32_t sys_exit = 0x18;
constexpr std::uint32_t sys_exit_extended = 0x20;
constexpr std::uint32_t sys_elapsed = 0x30;
constexpr std::uint32_t sys_tickfreq = 0x31;

constexpr std::uint32_t application_exit = 0x20026;
constexpr std::uint32_t clock_hz = 200'000'000;
constexpr std::array open_modes{"rb",  "r+b", "wb",
                                "w+b", "ab",  "a+b"}; // Each has a text and a binary number.

// Tells newlib that exit codes and a separate standard error exist.
std::FILE* open_features() {
    std::FILE* stream = fmemopen(nullptr, 8, "w+b");
    if (stream != nullptr) {
        std::fputs("SHFB\3", stream);
        std::fseek(stream, 0, SEEK_SET);
    }
    return stream;
}

std::uint32_t length(std::FILE* stream) {
    const long here = std::ftell(stream);
    std::fseek(stream, 0, SEEK_END);
    const long end = std::ftell(stream);
    std::fseek(stream, here, SEEK_SET);
    return static_cast<std::uint32_t>(end);
}

} // namespace

Semihost::Semihost(Ram& ram, const std::vector<std::string>& arguments, std::uint32_t heap_start,
                   std::ostream* echo)
    : ram_{ram}, heap_start_{heap_start}, echo_{echo} {
    // newlib's start-up code splits the line at spaces, except within quotes.
    for (const std::string& argument : arguments) {
        command_line_ += argument.empty() || argument.find(' ') != std::string::npos ? " \"" + argument + '"'
                                                                                     : ' ' + argument;
    }
}

bool Semihost::is_input_or_output(std::uint32_t operation) {
    return operation < sys_clock;
}

std::uint32_t Semihost::call(std::uint32_t operation, std::uint32_t parameter, std::uint64_t cycles) {
    const auto argument = [&](std::uint32_t n) { return ram_.read(parameter + 4 * n); };
    switch (operation) {
    case sys_open: {
        const std::span<char> name = ram_.bytes(argument(0), argument(2));
        return open({name.begin(), name.end()}, argument(1));
    }
    case sys_close:
    case sys_write:
    case sys_read:
    case sys_seek:
    case sys_flen:
        return use_file(operation, parameter);
    case sys_writec:
        return print(ram_.bytes(parameter, 1));
    case sys_write0: {
        const std::span<char> rest = ram_.bytes(parameter, Ram::size - parameter);
        return print({rest.begin(), std::ranges::find(rest, '\0')});
    }
    case sys_istty:
        error_ = ENOTTY;
        return 0;
    case sys_clock:
        return static_cast<std::uint32_t>(cycles / (clock_hz / 100));
    case sys_time:
        return static_cast<std::uint32_t>(cycles / clock_hz);
    case sys_errno:
        return static_cast<std::uint32_t>(error_);
    case sys_get_cmdline:
        return copy_command_line(parameter);
    case sys_heapinfo: {
        const std::array layout{heap_start_, Ram::stack_bottom, Ram::size, Ram::stack_bottom};
        std::memcpy(ram_.bytes(argument(0), sizeof layout).data(), layout.data(), sizeof layout);
        return 0;
    }
    case sys_exit:
        exit_code_ = parameter == application_exit ? 0 : 1;
        return 0;
    case sys_exit_extended:
        exit_code_ = static_cast<int>(argument(1) & 255);
        return 0;
    case sys_elapsed:
        ram_.write(parameter, static_cast<std::uint32_t>(cycles));
        ram_.write(parameter + 4, static_cast<std::uint32_t>(cycles >> 32));
        return 0;
    case sys_tickfreq:
        return clock_hz;
    default:
        throw std::runtime_error{"semihosting operation " + hex(operation) + " is not supported"};
    }
}

std::uint32_t Semihost::open(const std::string& name, std::uint32_t mode) {
    if (mode / 2 >= open_modes.size()) {
        return fail(EINVAL);
    }
    if (name == ":tt") {
        const std::array consoles{stdin, stdout, stderr};
        files_[next_handle_] = {{consoles[mode / 4], [](std::FILE*) {}}, true};
        return next_handle_++;
    }
    std::FILE* stream =
        name == ":semihosting-features" ? open_features() : std::fopen(name.c_str(), open_modes[mode / 2]);
    if (stream == nullptr) {
        return fail(errno);
    }
    // The program buffers for itself, and a full disk should fail the write that met it.
    std::setvbuf(stream, nullptr, _IONBF, 0);
    files_[next_handle_] = {{stream, [](std::FILE* opened) { std::fclose(opened); }}, false};
    return next_handle_++;
}

std::uint32_t Semihost::use_file(std::uint32_t operation, std::uint32_t block) {
    const auto found = files_.find(ram_.read(block));
    if (found == files_.end()) {
        return fail(EBADF);
    }
    std::FILE* stream = found->second.stream.get();
    if (operation == sys_close) {
        files_.erase(found);
        return 0;
    }
    if (operation == sys_read || operation == sys_write) {
        const std::span<char> data = ram_.bytes(ram_.read(block + 4), ram_.read(block + 8));
        if (operation == sys_write && stream == stdout) {
            return print(data);
        }
        const std::size_t moved = operation == sys_read ? std::fread(data.data(), 1, data.size(), stream)
                                                        : std::fwrite(data.data(), 1, data.size(), stream);
        error_ = errno;
        return static_cast<std::uint32_t>(data.size() - moved);
    }
    if (found->second.console) {
        return fail(ESPIPE);
    }
    if (operation == sys_flen) {
        return length(stream);
    }
    return std::fseek(stream, ram_.read(block + 4), SEEK_SET) == 0 ? 0 : fail(errno);
}

std::uint32_t Semihost::print(std::span<const char> text) {
    output_.append(text.begin(), text.end());
    if (echo_ != nullptr) {
        echo_->write(text.data(), std::ssize(text)).flush();
    }
    return 0;
}

std::uint32_t Semihost::copy_command_line(std::uint32_t block) {
    const std::uint32_t room = ram_.read(block + 4);
    if (command_line_.size() >= room) {
        throw std::runtime_error{"the arguments are " + std::to_string(command_line_.size() + 1 - room) +
                                 " characters too long for the program's buffer"};
    }
    std::memcpy(ram_.bytes(ram_.read(block), room).data(), command_line_.c_str(), command_line_.size() + 1);
    ram_.write(block + 4, static_cast<std::uint32_t>(command_line_.size()));
    return 0;
}

std::uint32_t Semihost::fail(int error) {
    error_ = error;
    return ~0U;
}

} // namespace daub::meter
