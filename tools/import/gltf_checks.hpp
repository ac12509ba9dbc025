// Range checks shared by the parts of the glTF importer.
#pragma once

#include "import/refuse.hpp"

#include <glm/glm.hpp>

#include <utility>
#include <vector>

namespace daub::import::gltf {

/// `kind` names the items in the message: "mesh".
template <typename Items>
const auto& item(const Items& items, int index, const char* kind) {
    if (index < 0 || std::cmp_greater_equal(index, items.size())) {
        refuse(kind, " ", index, " does not exist");
    }
    return items[static_cast<std::size_t>(index)];
}

/// `absent` when the file gave no list.
template <typename Vector>
Vector to_vector(const std::vector<double>& numbers, Vector absent, const std::string& what) {
    if (numbers.empty()) {
        return absent;
    }
    if (std::ssize(numbers) != Vector::length()) {
        refuse(what, " has ", numbers.size(), " numbers instead of ", Vector::length());
    }
    for (int i = 0; i < Vector::length(); ++i) {
        absent[i] = numbers[static_cast<std::size_t>(i)];
    }
    return absent;
}

/// Files round their quaternions, so each is brought back to unit length.
inline glm::dvec4 unit_rotation(const glm::dvec4& rotation, const std::string& what) {
    if (glm::length(rotation) < 1e-9) {
        refuse(what, " is a quaternion of length zero");
    }
    return glm::normalize(rotation);
}

} // namespace daub::import::gltf
