// Every model format spells out the names of its files, so one search of its bytes serves them all.
#include "cli/dependencies.hpp"

#include "import/folder.hpp"
#include "source/files.hpp"

#include <algorithm>
#include <charconv>

namespace daub::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 1024;

/// Files with the first two may name others.
constexpr std::array<std::string_view, 9> extensions{".mtl", ".m3g", ".png", ".jpg", ".jpeg",
                                                     ".bmp", ".tga", ".gif", ".bin"};

/// Undoes a URI's escapes, and JSON's of a slash.
std::string unescaped(std::string_view text) {
    std::string name;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* const digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            name += static_cast<char>(byte);
            i += 2;
        } else if (!text.substr(i).starts_with("\\/")) {
            name += text[i];
        }
    }
    return name;
}

class Search {
public:
    Search(const InputFile& model, bool allow_outside, Paths& found)
        : folder_{model.path, allow_outside}, found_{found} {
        scan(model.bytes, {});
        // What importers try when a model names nothing.
        for (const char* const extension : {".mtl", ".bmp", ".mtra"}) {
            attempt(model.path.stem().string() + extension, {});
        }
        if (import::lower_case(model.path.extension().string()) == ".mbac") {
            for (const char* const extension : {".bmp", ".mtra"}) {
                const std::vector<fs::path> beside = folder_.list(extension);
                found_.insert(beside.begin(), beside.end());
            }
        }
    }

private:
    void scan(std::span<const std::byte> bytes, const fs::path& directory) { // NOLINT(misc-no-recursion)
        const std::string_view text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
            const std::string tail = import::lower_case(std::string{text.substr(dot, 5)});
            const auto* const known = std::ranges::find_if(
                extensions, [&](std::string_view extension) { return tail.starts_with(extension); });
            if (known != extensions.end()) {
                attempt_endings(text.substr(0, dot + known->size()), directory);
            }
        }
    }

    /// A name may start after any space in its line or string.
    void attempt_endings(std::string_view text, const fs::path& directory) { // NOLINT(misc-no-recursion)
        for (std::size_t start = text.size() - 1; text.size() - start < longest_name; --start) {
            const auto before = static_cast<unsigned char>(start != 0 ? text[start - 1] : '\0');
            if (before <= ' ' || before == '"') {
                attempt(std::string{text.substr(start)}, directory);
                attempt(unescaped(text.substr(start)), directory);
            }
            if (before < ' ' || before == '"') {
                return;
            }
        }
    }

    void attempt(const std::string& name, const fs::path& directory) { // NOLINT(misc-no-recursion)
        std::optional<fs::path> path;
        try {
            path = tried_.emplace(name, directory).second ? folder_.find(name, directory) : std::nullopt;
        } catch (const std::runtime_error&) {
            return; // Conversion would not read it either.
        }
        if (path && found_.insert(*path).second) {
            const std::string extension = import::lower_case(path->extension().string());
            if (extension == extensions[0] || extension == extensions[1]) {
                const std::vector<std::byte> bytes = source::read_file(*path);
                scan(bytes, path->parent_path());
                scan(bytes, {});
            }
        }
    }

    import::Folder folder_;
    Paths& found_;
    std::set<std::pair<std::string, fs::path>> tried_;
};

std::string for_make(const fs::path& path) {
    std::string text;
    for (const char letter : fs::absolute(path).lexically_normal().string()) {
        if (letter == ' ' || letter == '#' || letter == '$') {
            text += letter == '$' ? '$' : '\\';
        }
        text += letter;
    }
    return text;
}

} // namespace

Paths dependencies_of(const Job& job, const InputFile& input) {
    std::vector<fs::path> named{input.path, job.palette, job.importing.sphere_map.value_or("")};
    named.insert(named.end(), job.importing.textures.begin(), job.importing.textures.end());
    named.insert(named.end(), job.importing.animations.begin(), job.importing.animations.end());
    named.insert(named.end(), job.character_files.begin(), job.character_files.end());
    Paths paths;
    for (const fs::path& path : named) {
        if (std::error_code missing; fs::is_regular_file(path, missing)) {
            paths.insert(fs::absolute(path).lexically_normal());
        }
    }
    if (input.kind == InputKind::model) {
        const Search search{input, job.importing.allow_outside_files, paths};
    }
    return paths;
}

std::string depfile_text(const fs::path& output, const Paths& dependencies) {
    std::string text = for_make(output) + ':';
    for (const fs::path& path : dependencies) {
        text += " \\\n  " + for_make(path);
    }
    return text + '\n';
}

} // namespace daub::cli
