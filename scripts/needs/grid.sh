# Selenium Grid and its libraries, from Maven, in .tools/grid/lib.
need webdriver

grid_version=4.47.0
{ have java && have mvn; } ||
	system_install "Java 11 or later with Maven is missing. Install both (macOS: brew install maven)." default-jre-headless maven

if [ "$grid_version" != "$(cat .tools/grid/stamp 2>/dev/null)" ]; then
	say "Installing Selenium Grid $grid_version into .tools/grid"
	rm -rf .tools/grid
	mkdir -p .tools/grid
	cat >.tools/grid/pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>darn</groupId><artifactId>grid</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId><artifactId>selenium-grid</artifactId><version>$grid_version</version>
    </dependency>
  </dependencies>
</project>
POM
	mvn --quiet --batch-mode --file .tools/grid/pom.xml dependency:copy-dependencies -DoutputDirectory=lib >&2
	printf '%s\n' "$grid_version" >.tools/grid/stamp
fi
