#include "import/gltf_accessor.hpp"

#include "import/gltf_checks.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace daub::import::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF numbers are copied as they lie");

template <typename Number>
double read(const std::byte* bytes, bool normalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    if (normalised && std::is_integral_v<Number>) {
        // Signed types have one more negative value than positive; it too means -1.
        return std::max(-1.0, static_cast<double>(number) / std::numeric_limits<Number>::max());
    }
    return number;
}

struct ComponentType {
    std::size_t size;
    double (*read)(const std::byte*, bool normalised);
};

ComponentType describe(int component_type) {
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {1, read<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {1, read<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {2, read<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {2, read<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {4, read<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {4, read<float>};
    default:
        refuse("component type ", component_type, " is not part of glTF 2.0");
    }
}

} // namespace

Accessor::Accessor(Document& document, int index, int fewest_components, int most_components)
    : index_{index} {
    const tinygltf::Accessor& accessor = item(document.model().accessors, index, "accessor");
    size_ = accessor.count;
    components_ = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    component_type_ = accessor.componentType;
    normalised_ = accessor.normalized;
    if (components_ < fewest_components || components_ > most_components) {
        refuse("accessor ", index, " has ", components_, " components instead of ", most_components);
    }
    if (accessor.bufferView >= 0) {
        dense_ =
            find_run(document, accessor.bufferView, accessor.byteOffset, size_, component_type_, components_);
    }
    if (!accessor.sparse.isSparse) {
        return;
    }

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    sparse_values_ =
        find_run(document, sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                 count, component_type_, components_);
    const Run elements =
        find_run(document, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                 count, sparse.indices.componentType, 1);
    const ComponentType element_type = describe(sparse.indices.componentType);
    double lowest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double element = element_type.read(&elements.bytes[i * elements.stride], false);
        if (!in_range(element) || element < lowest || element >= static_cast<double>(size_)) {
            refuse("the sparse indices of accessor ", index, " must rise and stay below ", size_);
        }
        sparse_elements_.push_back(static_cast<std::uint32_t>(element));
        lowest = element + 1;
    }
}

glm::dmat4 Accessor::affine(std::size_t element) const {
    return glm::dmat4{glm::dmat4x3{glm::dmat4{read_four(element, 0), read_four(element, 4),
                                              read_four(element, 8), read_four(element, 12)}}};
}

glm::dvec4 Accessor::read_four(std::size_t element, int first_component) const {
    if (element >= size_) {
        refuse("accessor ", index_, " has ", size_, " elements, but element ", element, " is used");
    }
    glm::dvec4 value{0};
    const std::byte* bytes = locate(element);
    const ComponentType type = describe(component_type_);
    for (int i = 0; bytes != nullptr && i < std::min(components_, 4); ++i) {
        value[i] = type.read(bytes + static_cast<std::size_t>(first_component + i) * type.size, normalised_);
        if (!in_range(value[i])) {
            refuse("element ", element, " of accessor ", index_, " is out of range: ", value[i]);
        }
    }
    return value;
}

Accessor::Run Accessor::find_run(Document& document, int view, std::size_t offset, std::size_t count,
                                 int component_type, int components) const {
    const std::span<const std::byte> bytes = document.buffer_view(view);
    const std::size_t element_size = describe(component_type).size * static_cast<std::size_t>(components);
    const std::size_t given_stride = item(document.model().bufferViews, view, "buffer view").byteStride;
    const std::size_t stride = given_stride == 0 ? element_size : given_stride;
    if (stride < element_size) {
        refuse("the elements of accessor ", index_, " are longer than their stride");
    }
    // Each term is below 2^31, so 64 bits hold the result.
    const std::uint64_t end = offset + (count == 0 ? 0 : std::uint64_t{count - 1} * stride + element_size);
    if (end > bytes.size()) {
        refuse("accessor ", index_, " runs past the end of buffer view ", view);
    }
    return {bytes.subspan(offset), stride};
}

// Null for an element that is stored nowhere, which glTF defines as zero.
const std::byte* Accessor::locate(std::size_t element) const {
    const auto found = std::ranges::lower_bound(sparse_elements_, element);
    if (found != sparse_elements_.end() && *found == element) {
        return &sparse_values_.bytes[static_cast<std::size_t>(found - sparse_elements_.begin()) *
                                     sparse_values_.stride];
    }
    return dense_.bytes.empty() ? nullptr : &dense_.bytes[element * dense_.stride];
}

} // namespace daub::import::gltf
