#include "import/folder.hpp"

#include "import/refuse.hpp"

#include <algorithm>

namespace daub::import {
namespace {

namespace fs = std::filesystem;

// In order of name, so that the result does not depend on the file system.
std::vector<fs::path> entries(const fs::path& directory) {
    std::error_code unreadable;
    std::vector<fs::path> found{fs::directory_iterator{directory, unreadable}, {}};
    std::sort(found.begin(), found.end());
    return found;
}

bool is_present(const fs::path& path) {
    std::error_code absent;
    return fs::exists(path, absent);
}

[[noreturn]] void refuse_outside(const std::string& name) {
    refuse(name, " is outside the model's folder; move it there, or pass --allow-outside-files");
}

} // namespace

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

Folder::Folder(const fs::path& model, bool allow_outside)
    : root_{fs::weakly_canonical(fs::absolute(model).parent_path())}, allow_outside_{allow_outside} {}

std::optional<fs::path> Folder::find(std::string name, const fs::path& directory) const {
    std::ranges::replace(name, '\\', '/');
    if (name.find('\0') != std::string::npos) {
        refuse("a file's name holds a zero byte");
    }
    const fs::path base = directory.empty() ? root_ : directory;
    const fs::path given{name};
    const fs::path direct = (base / given).lexically_normal();
    if (may_read(direct)) {
        if (auto found = look_up(direct, name)) {
            return found;
        }
    }
    const bool has_drive = name.size() > 2 && name.compare(1, 2, ":/") == 0;
    if (given.has_root_directory() || has_drive) {
        for (const fs::path& guess : {root_ / given.relative_path(), base / given.filename()}) {
            const fs::path normal = guess.lexically_normal();
            if (auto found = may_read(normal) ? look_up(normal, name) : std::nullopt) {
                return found;
            }
        }
    }
    if (!may_read(direct)) {
        refuse_outside(name);
    }
    return std::nullopt;
}

fs::path Folder::require(const std::string& name, const fs::path& directory) const {
    const std::optional<fs::path> found = find(name, directory);
    if (!found) {
        refuse("cannot read ", name, ": No such file or directory");
    }
    return *found;
}

std::vector<fs::path> Folder::list(const std::string& extension) const {
    std::vector<fs::path> found = entries(root_);
    std::erase_if(found, [&](const fs::path& path) {
        std::error_code unreadable;
        return lower_case(path.extension().string()) != extension || !fs::is_regular_file(path, unreadable) ||
               !may_read(fs::canonical(path));
    });
    return found;
}

bool Folder::may_read(const fs::path& path) const {
    const fs::path way = path.lexically_relative(root_);
    return allow_outside_ || (!way.empty() && *way.begin() != "..");
}

std::optional<fs::path> Folder::look_up(const fs::path& path, const std::string& name) const {
    fs::path found;
    for (const fs::path& part : path) {
        if (is_present(found / part)) {
            found /= part;
            continue;
        }
        const std::vector<fs::path> others = entries(found);
        const auto match = std::ranges::find(others, lower_case(part.string()), [](const fs::path& other) {
            return lower_case(other.filename().string());
        });
        if (match == others.end() || !is_present(*match)) {
            return std::nullopt;
        }
        found = *match;
    }
    if (!may_read(fs::canonical(found))) {
        refuse_outside(name);
    }
    // A pipe or device might never end.
    if (!fs::is_regular_file(found)) {
        refuse(name, " is not a regular file");
    }
    return found;
}

} // namespace daub::import
