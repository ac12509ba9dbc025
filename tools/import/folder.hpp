#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace daub::import {

/// The folder of a model, and the only way to the files that the model names.
class Folder {
public:
    Folder(const std::filesystem::path& model, bool allow_outside);

    /// Where a name leads from `directory`, which is the model's own if empty. Backslashes separate folders
    /// and letter case need not match. An absolute name, as from another computer or a JAR, is also tried
    /// from the model's folder and by its last part. Refuses what is not a regular file, and what lies
    /// outside the folder's tree by name or through a link, unless that is allowed.
    [[nodiscard]] std::optional<std::filesystem::path>
    find(std::string name, const std::filesystem::path& directory = {}) const;

    /// As find(), but refuses a name that leads nowhere.
    [[nodiscard]] std::filesystem::path require(const std::string& name,
                                                const std::filesystem::path& directory = {}) const;

    /// The regular files beside the model that end in `extension`, such as ".bmp", in any letter case.
    [[nodiscard]] std::vector<std::filesystem::path> list(const std::string& extension) const;

private:
    [[nodiscard]] bool may_read(const std::filesystem::path& path) const;
    [[nodiscard]] std::optional<std::filesystem::path> look_up(const std::filesystem::path& path,
                                                               const std::string& name) const;

    std::filesystem::path root_;
    bool allow_outside_;
};

/// ASCII letters only.
std::string lower_case(std::string text);

} // namespace daub::import
