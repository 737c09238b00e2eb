fn main() -> std::process::ExitCode {
    throughshot::run()
}
