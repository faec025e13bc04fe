# A JDK and Maven, for the Java library.
{ have javac && have mvn; } ||
	system_install "Maven and a JDK of version 17 or later are missing. Install them (macOS: brew install maven)." default-jdk-headless maven
