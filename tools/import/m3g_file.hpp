// The container of M3G: sections, checksums, compression and references to other files.
#pragma once

#include "import/folder.hpp"
#include "import/m3g_objects.hpp"

#include <memory>
#include <span>

namespace daub::import::m3g {

struct File {
    /// With those of the files that it refers to. An object comes after all that it refers to.
    std::vector<std::unique_ptr<Object>> all;
    /// Its own, in order. An external reference appears as what it stands for.
    std::vector<Object*> objects;

    /// Those of `all` that are of one class.
    template <typename Class>
    [[nodiscard]] std::vector<Class*> every() const {
        std::vector<Class*> found;
        for (const std::unique_ptr<Object>& object : all) {
            if (auto* match = dynamic_cast<Class*>(object.get())) {
                found.push_back(match);
            }
        }
        return found;
    }
};

File parse_file(std::span<const std::byte> bytes, const std::filesystem::path& path, const Folder& folder);

/// Makes `image` stand for a picture from an image file.
void set_picture(Image2D& image, source::Image picture);

} // namespace daub::import::m3g
