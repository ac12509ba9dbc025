#include "shell/device.hpp"

namespace shell {

void Device::fail(std::string_view cause) {
    if (!failure) {
        failure.emplace() << cause;
    }
}

std::optional<daub::Asset> Device::open(std::span<const std::byte> bytes) {
    const daub::OpenedAsset asset = daub::Asset::open(bytes, *format);
    if (!asset) {
        fail(asset.message());
        return std::nullopt;
    }
    return *asset;
}

} // namespace shell
