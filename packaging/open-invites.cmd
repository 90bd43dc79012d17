@echo off
rem Makes korok:// links open the game in this folder, for this user.
reg add HKCU\Software\Classes\korok /ve /d "URL:Korok Hunt invite" /f
reg add HKCU\Software\Classes\korok /v "URL Protocol" /d "" /f
reg add HKCU\Software\Classes\korok\shell\open\command /ve /d "\"%~dp0korok.exe\" \"%%1\"" /f
