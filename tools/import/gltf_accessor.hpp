#pragma once

#include "import/gltf_document.hpp"

namespace daub::import::gltf {

/// A glTF accessor of scalars, vectors or matrices, read in place: many primitives may each use a little of a
/// long one.
class Accessor {
public:
    /// Refuses an accessor that leaves its buffer or whose elements have another number of components.
    Accessor(Document& document, int index, int fewest_components, int most_components);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] int components() const { return components_; }

    /// Absent components are zero. Refuses an element past the end, NaN, and numbers beyond max_magnitude.
    glm::dvec4 operator[](std::size_t element) const { return read_four(element, 0); }

    /// An element of 16 components, whose last row is taken as 0, 0, 0, 1.
    [[nodiscard]] glm::dmat4 affine(std::size_t element) const;

private:
    // Evenly spaced elements within a buffer view.
    struct Run {
        std::span<const std::byte> bytes;
        std::size_t stride = 0;
    };

    Run find_run(Document& document, int view, std::size_t offset, std::size_t count, int component_type,
                 int components) const;
    [[nodiscard]] glm::dvec4 read_four(std::size_t element, int first_component) const;
    [[nodiscard]] const std::byte* locate(std::size_t element) const;

    int index_;
    std::size_t size_ = 0;
    int components_ = 0;
    int component_type_ = 0;
    bool normalised_ = false;
    Run dense_;
    Run sparse_values_;
    std::vector<std::uint32_t> sparse_elements_;
};

} // namespace daub::import::gltf
