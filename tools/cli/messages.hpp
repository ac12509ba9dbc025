// All that the command says on standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace daub::cli {

/// Names from files and arguments may hold line breaks and terminal codes.
std::string printable(std::string_view text);

void complain(std::string_view cause);
void warn(std::string_view cause);

/// A line that shows on a terminal once work has lasted a while, and goes with the object.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `share` is from 0 to 1.
    void show(std::string_view work, double share);

private:
    std::chrono::steady_clock::time_point due_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds{400};
    bool shown_ = false;
};

} // namespace daub::cli
