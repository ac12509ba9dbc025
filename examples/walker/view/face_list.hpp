// A mesh that is written anew for each frame, straight into the arrays that the renderer reads.
//
// A MeshBuilder checks each face, shares its corners and leaves the order to a sort by depth. Here faces are
// known to be flat and convex and they come nearest first, so the mesh's whole tree is one ordered leaf. The
// renderer then paints each pixel once, with no sorting.
#pragma once

#include "walker/view/art.hpp"
#include "walker/view/eye.hpp"

namespace walker {

class FaceList {
public:
    explicit FaceList(const Art& art);

    void clear() { face_count_ = corner_count_ = index_count_ = 0; }

    /// Starts a face, which must be turned towards the eye. Unless there is no room, which gives false, it is
    /// to be followed by that many corners, counter-clockwise.
    bool begin(std::uint16_t surface, const daub::Normal& normal, const daub::Vec3& on_plane,
               std::size_t corners);

    void corner(Spot at, int height, Vec2 uv, std::uint8_t shade) {
        positions_[corner_count_] = {in_cells(at.x), in_cells(height), in_cells(at.y)};
        daub::Attributes& attributes = attributes_[corner_count_++];
        attributes.uv = uv;
        attributes.colour = {shade, shade, shade};
    }

    /// No corner is further than `reach` from the eye along an axis.
    [[nodiscard]] daub::Mesh mesh(Fixed reach);

private:
    static constexpr std::size_t max_faces = 320;
    static constexpr std::size_t max_corners = 4 * max_faces;

    const Art& art_;
    std::size_t face_count_ = 0;
    std::size_t corner_count_ = 0;
    std::size_t index_count_ = 0;
    daub::Branch leaf_;
    daub::Effects effects_ = daub::Effects::none;
    std::array<daub::Material, Art::sky + 1> materials_;
    std::array<daub::Face, max_faces> faces_;
    std::array<std::uint16_t, 2 * max_corners> indices_;
    std::array<daub::Vec3, max_corners> positions_;
    std::array<daub::Attributes, max_corners> attributes_;
};

} // namespace walker
