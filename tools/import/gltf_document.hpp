#pragma once

#include "import/folder.hpp"
#include "source/scene.hpp"

#include <tiny_gltf.h>

#include <map>
#include <span>

namespace daub::import::gltf {

/// A parsed glTF 2 file. tinygltf reads the structure. Buffers and images are fetched here, on first use:
/// tinygltf would open every one, also search the working directory, and read "+" in a name as a space.
class Document {
public:
    struct Skin {
        std::string name;
        std::vector<int> joints;
        int inverse_bind_matrices = -1;
    };

    /// Both arguments must outlive the document.
    Document(std::span<const std::byte> bytes, const Folder& folder);

    /// Holds no buffers, images or skins. Its numbers are in range; its indices are not yet checked.
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

    /// tinygltf would refuse a skin that has no matrices, which glTF allows.
    [[nodiscard]] const std::vector<Skin>& skins() const { return skins_; }

    /// Valid as long as the document.
    std::span<const std::byte> buffer_view(int index);

    source::Image decode_image(int index);

private:
    struct Buffer {
        std::string uri;
        std::size_t size = 0;
    };
    struct Image {
        std::string name;
        std::string uri;
        int buffer_view = -1;
    };

    std::span<const std::byte> buffer(int index);
    [[nodiscard]] std::vector<std::byte> fetch(const std::string& uri) const;

    const Folder& folder_;
    std::span<const std::byte> binary_chunk_;
    std::vector<Buffer> buffers_;
    std::vector<Image> images_;
    std::vector<Skin> skins_;
    std::map<int, std::vector<std::byte>> fetched_;
    tinygltf::Model model_;
};

} // namespace daub::import::gltf
