#pragma once

#include "asset/format.hpp"

namespace daub::format {

/// Hands out the arrays of an untrusted file, and remembers the first fault.
class Checker {
public:
    /// The header's own size has been checked.
    explicit Checker(const Header& file) : file_{file}, unclaimed_{file.file_bytes - sizeof(Header)} {}

    [[nodiscard]] AssetError error() const { return error_; }

    bool require(bool condition, AssetError otherwise) {
        if (!condition && error_ == AssetError::none) {
            error_ = otherwise;
        }
        return condition;
    }

    /// Empty unless the array lies in the file. Together, arrays may not be larger than the file:
    /// otherwise overlapping ones could make checking take quadratic time.
    template <class Element>
    std::span<const Element> claim(Array<Element> array) {
        return claim_bytes(array.offset, std::uint64_t{array.count} * sizeof(Element))
                   ? file_[array]
                   : std::span<const Element>{};
    }

    [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t size) const {
        return offset % alignment == 0 && offset + size <= file_.file_bytes;
    }

    bool claim_bytes(std::uint64_t offset, std::uint64_t size) {
        if (!require(holds(offset, size) && size <= unclaimed_, AssetError::bad_array)) {
            return false;
        }
        unclaimed_ -= static_cast<std::size_t>(size);
        return true;
    }

private:
    const Header& file_;
    std::size_t unclaimed_;
    AssetError error_ = AssetError::none;
};

/// Textures, the palette and fonts. Gives the textures' records.
std::span<const TextureRecord> check_resources(Checker& checker, const Header& file);

/// Gives false after a fault.
bool check_material(Checker& checker, const Material& material, std::size_t texture_count);

/// Nodes, their contents and clips. The meshes and textures have passed.
void check_scene(Checker& checker, const Header& file);

void check_mesh(Checker& checker, const MeshRecord& record, std::span<const TextureRecord> textures);

} // namespace daub::format
