@rem A prompt does not wait for a windowed program. It waits for a batch file, which waits for the program.
@"%~dp0..\Equicover.exe" %*
@exit /b %errorlevel%
