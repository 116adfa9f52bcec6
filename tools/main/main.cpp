#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>

namespace ilk {
namespace {

constexpr int exit_bad_input = 2;

/// The program's subcommands. Each has an add_NAME() below, which gives it its flags.
class Commands {
public:
    Commands() {
        app_.set_version_flag("--version", INTERLOCK_VERSION);
        app_.require_subcommand(1);
        app_.option_defaults()->always_capture_default();
    }

    template <class Options>
    struct Added {
        CLI::App& flags;
        Options& options;
    };

    /// If the subcommand is chosen, `run` gets the options that its flags filled, and gives the exit code.
    template <class Options>
    Added<Options> add(const std::string& name, const std::string& summary, int (*run)(const Options&)) {
        const auto options = std::make_shared<Options>();
        CLI::App* flags = app_.add_subcommand(name, summary);
        flags->callback([this, options, run] { exit_code_ = run(*options); });
        return {*flags, *options};
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? 0 : exit_bad_input;
        }
        return exit_code_;
    }

private:
    CLI::App app_{"Tools for Interlock, the server for everything that players use.", "interlock"};
    int exit_code_ = 0;
};

}  // namespace
}  // namespace ilk

int main(int argc, char** argv) {
    try {
        ilk::Commands commands;
        return commands.run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "interlock: " << error.what() << '\n';
        return ilk::exit_bad_input;
    }
}
