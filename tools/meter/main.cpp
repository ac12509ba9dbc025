// daub-meter: counts a program's cycles on a modelled ARM926EJ-S.
#include "meter/report.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using namespace daub;
    constexpr int meter_failed = 2;
    try {
        meter::Options options;
        options.echo = &std::cout;
        std::string program;
        bool profile = false;
        std::uint32_t hot = 0;

        CLI::App app{"Counts modelled ARM926 cycles between calls of meter_begin() and meter_end().",
                     "daub-meter"};
        app.add_flag("--profile", profile, "List the cycles of each function");
        app.add_option("--hot", hot, "List this many of the costliest instructions");
        app.add_option("--cache-kib", options.cache_kib, "Size of each cache, a power of two")
            ->capture_default_str();
        app.add_option("--line-fill", options.line_fill_cycles, "Cycles to fill a cache line")
            ->capture_default_str();
        app.add_option("PROGRAM", program, "ELF file linked with --specs=rdimon.specs")->required();
        app.add_option("ARGUMENTS", options.arguments, "Passed to the program");
        app.positionals_at_end();
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app.exit(request);
        }

        const meter::Result result = meter::run(program, options);
        meter::print_summary(std::cout, result);
        if (profile) {
            meter::print_profile(std::cout, result);
        }
        meter::print_hot(std::cout, result, hot);
        return result.exit_code;
    } catch (const std::exception& error) {
        std::cerr << "daub-meter: " << error.what() << '\n';
        return meter_failed;
    }
}
