#pragma once

#include "asset/format.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <vector>

namespace daub::compile {

/// The bytes of an asset, as they are written.
class File {
public:
    /// Zeroed room, for records that point at what follows them.
    template <class Element>
    format::Array<Element> reserve(std::size_t count, std::size_t alignment = format::alignment) {
        static_assert(std::has_unique_object_representations_v<Element>, "Padding would vary the output.");
        if (count == 0) {
            return {};
        }
        const std::size_t offset = (bytes_.size() + alignment - 1) / alignment * alignment;
        if (offset + count * sizeof(Element) > std::numeric_limits<std::uint32_t>::max()) {
            throw std::runtime_error{"the asset would be larger than 4 GiB"};
        }
        bytes_.resize(offset + count * sizeof(Element));
        return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(count)};
    }

    template <class Element>
    void set(format::Array<Element> array, std::size_t index, const Element& element) {
        std::memcpy(&bytes_[array.offset + index * sizeof(Element)], &element, sizeof(Element));
    }

    template <class Range>
    auto append(const Range& elements, std::size_t alignment = format::alignment) {
        const auto array = reserve<typename Range::value_type>(elements.size(), alignment);
        std::ranges::copy(std::as_bytes(std::span{elements}), bytes_.begin() + array.offset);
        return array;
    }

    /// Pads the end, so that assets can lie one after another.
    std::vector<std::byte> finish(format::Header header) {
        bytes_.resize((bytes_.size() + format::alignment - 1) / format::alignment * format::alignment);
        header.file_bytes = static_cast<std::uint32_t>(bytes_.size());
        set<format::Header>({}, 0, header);
        return std::move(bytes_);
    }

private:
    std::vector<std::byte> bytes_ = std::vector<std::byte>(sizeof(format::Header));
};

} // namespace daub::compile
