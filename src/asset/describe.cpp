#include <daub/asset.hpp>

namespace daub {

const char* describe(AssetError error) {
    switch (error) {
    case AssetError::none:
        return "no error";
    case AssetError::misaligned:
        return "the asset's address is misaligned: it must be a multiple of 4";
    case AssetError::wrong_magic:
        return "not a Daub asset: it does not start with DAUB";
    case AssetError::truncated:
        return "the asset is truncated";
    case AssetError::older_version:
        return "the asset is of an older version: convert it again";
    case AssetError::newer_version:
        return "the asset is of a newer version than this library reads";
    case AssetError::bad_array:
        return "the asset is damaged: an array has a bad offset or length";
    case AssetError::bad_index:
        return "the asset is damaged: an index is out of range";
    case AssetError::bad_enum:
        return "the asset is damaged: a material, branch, node or track is of an unknown kind";
    case AssetError::bad_number:
        return "the asset is damaged: a position, box, camera or light is out of range";
    case AssetError::bad_face:
        return "the asset is damaged: a face has too few or too many corners";
    case AssetError::bad_tree:
        return "the asset is damaged: a mesh's tree is malformed or too deep";
    case AssetError::bad_texture:
        return "the asset is damaged: a texture has a bad shape or a texel with no colour";
    case AssetError::bad_track:
        return "the asset is damaged: a clip's tracks or keys are missing or out of order";
    case AssetError::bad_skin:
        return "the asset is damaged: a skin or morph target does not match its mesh";
    case AssetError::missing_effect:
        return "the asset needs an effect that the pixel format does not name";
    case AssetError::needs_indexed8:
        return "the asset was converted for indexed8: convert it again with --format";
    }
    return "unknown error";
}

const char* OpenedAsset::message() const {
    return error_ == AssetError::missing_effect ? describe_missing(missing_) : describe(error_);
}

} // namespace daub
