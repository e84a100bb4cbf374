@echo off
"%~dp0blurlan-agent.exe" voice off
pause
